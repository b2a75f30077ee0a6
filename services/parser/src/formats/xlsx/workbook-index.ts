import { posix } from 'node:path';
import type { Limits } from '@feedwright/contracts';
import { checkSheetCount } from '../bounds';
import type { Archive } from '../packing/archive';
import { damaged } from '../refusals';
import { builtInFormat, GENERAL, parseNumberFormat, type NumberFormat } from '../workbooks/number-format';
import { attribute, readPart, type Attributes } from '../workbooks/workbook-part';
import { unescapeOffice } from './rich-text';

/** Everything in an xlsx file but its cells and their texts. */
export interface WorkbookIndex {
  sheets: { name: string; hidden: boolean; part: string }[];
  stringsPart: string | undefined;
  formats: NumberFormat[];
  date1904: boolean;
  awaitsCalculation: boolean;
}

interface Relationship {
  /** The last word of the type's address, which the strict and the transitional standard share. */
  type: string;
  part: string;
}

const isTrue = (flag: string | undefined): boolean => flag === '1' || flag === 'true';

export async function readWorkbookIndex(archive: Archive, limits: Limits): Promise<WorkbookIndex> {
  const partOfType = (links: Map<string, Relationship>, wanted: string): string | undefined =>
    [...links.values()].find(({ type, part }) => type === wanted && archive.has(part))?.part;

  const workbookPart = partOfType(await readRelationships(archive, '', limits), 'officeDocument');
  if (workbookPart === undefined) throw damaged('workbook', 'its list of sheets is missing');
  const links = await readRelationships(archive, workbookPart, limits);
  const stylesPart = partOfType(links, 'styles');
  const index: WorkbookIndex = {
    sheets: [],
    stringsPart: partOfType(links, 'sharedStrings'),
    formats: stylesPart === undefined ? [] : await readFormats(archive, stylesPart, limits),
    date1904: false,
    awaitsCalculation: false,
  };

  const open = (element: string, attributes: Attributes): void => {
    // A later extension element has the same local name and no date system.
    if (element === 'workbookPr') index.date1904 ||= isTrue(attributes().date1904);
    if (element === 'calcPr') index.awaitsCalculation = isTrue(attributes().fullCalcOnLoad);
    if (element !== 'sheet') return;
    const name = unescapeOffice(attribute(attributes, 'name') ?? '');
    const hidden = (attributes().state ?? 'visible') !== 'visible';
    const link = links.get(attribute(attributes, 'id') ?? '');
    // Old macro modules are listed as hidden sheets with no part.
    if (!link && !hidden) throw damaged('workbook', `its sheet ${name} is missing`);
    if (link?.type === 'worksheet')
      checkSheetCount(index.sheets.push({ name, hidden, part: link.part }), limits);
  };
  await readPart(archive, workbookPart, { open }, limits);
  if (index.sheets.length === 0) throw damaged('workbook', 'it has no sheet');
  return index;
}

async function readRelationships(
  archive: Archive,
  owner: string,
  limits: Limits,
): Promise<Map<string, Relationship>> {
  const folder = posix.dirname(owner);
  const links = new Map<string, Relationship>();
  const open = (element: string, attributes: Attributes): void => {
    if (element !== 'Relationship') return;
    const target = (attribute(attributes, 'Target') ?? '').replaceAll('\\', '/');
    links.set(attribute(attributes, 'Id') ?? '', {
      type: posix.basename(attribute(attributes, 'Type') ?? ''),
      part: posix.resolve('/', folder, target).slice(1),
    });
  };
  await readPart(archive, posix.join(folder, '_rels', `${posix.basename(owner)}.rels`), { open }, limits);
  return links;
}

async function readFormats(archive: Archive, part: string, limits: Limits): Promise<NumberFormat[]> {
  const declared = new Map<number, NumberFormat>();
  const formatIds: number[] = [];
  // The same elements also describe named styles and conditional formats, which no cell refers to.
  let section = '';
  const open = (element: string, attributes: Attributes): void => {
    if (element === 'numFmts' || element === 'cellXfs') section = element;
    if (section === 'cellXfs' && element === 'xf') formatIds.push(Number(attributes().numFmtId ?? 0));
    if (section === 'numFmts' && element === 'numFmt') {
      declared.set(
        Number(attributes().numFmtId),
        parseNumberFormat(attribute(attributes, 'formatCode') ?? ''),
      );
    }
  };
  const close = (element: string): void => {
    if (element === section) section = '';
  };
  await readPart(archive, part, { open, close }, limits);
  // Styles share their format, and with it what it remembers.
  for (const id of formatIds) if (!declared.has(id)) declared.set(id, builtInFormat(id));
  return formatIds.map((id) => declared.get(id) ?? GENERAL);
}
