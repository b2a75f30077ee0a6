import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { escapeUTF8 } from 'entities/escape';
import { utils } from 'xlsx';
import { ZipFile } from 'yazl';

type Row = readonly (string | number)[];
type Part = string | Buffer | Iterable<string> | AsyncIterable<string>;

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const LINK = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const PIECE_CHARACTERS = 2 ** 16;

/** Writes one sheet as Excel does: texts in a shared table, numbers with 17 digits, a reference on every cell. */
export async function generateXlsx(path: string, rows: Iterable<Row> | AsyncIterable<Row>): Promise<void> {
  const strings = new Map<string, number>();
  const cell = (value: string | number, reference: string) => {
    if (value === '') return '';
    if (typeof value === 'number') return `<c r="${reference}"><v>${asExcelStores(value)}</v></c>`;
    if (!strings.has(value)) strings.set(value, strings.size);
    return `<c r="${reference}" t="s"><v>${strings.get(value)}</v></c>`;
  };
  async function* sheetData() {
    let rowNumber = 0;
    for await (const row of rows) {
      rowNumber++;
      const cells = row.map((value, column) => cell(value, utils.encode_col(column) + rowNumber));
      yield `<row r="${rowNumber}" spans="1:${row.length}">${cells.join('')}</row>`;
    }
  }
  // The sheet is packed first, so the table is complete by the time this starts.
  function* sharedStrings() {
    for (const text of strings.keys()) {
      yield `<si><t${text === text.trim() ? '' : ' xml:space="preserve"'}>${escapeUTF8(text)}</t></si>`;
    }
  }
  const parts = xlsxParts({ sheetData: sheetData(), sharedStrings: sharedStrings() });
  await pipeline(zipOf(parts), createWriteStream(path));
}

const asExcelStores = (value: number) =>
  Number.isInteger(value) ? String(value) : value.toPrecision(17).replace(/\.?0+$/, '');

interface XlsxContent {
  sheetData: Part;
  sharedStrings?: Part;
  /** The format codes of styles 1, 2 and so on. */
  formats?: string[];
  /** XML for the workbook element, such as `<workbookPr date1904="1"/>`. */
  properties?: string;
  /** Ranges such as `C2:C4`. */
  merges?: string[];
}

/** The files of a one-sheet workbook, around XML that the caller writes. */
export function xlsxParts({
  sheetData,
  sharedStrings = '',
  formats = [],
  properties = '',
  merges = [],
}: XlsxContent) {
  const links = (targets: Record<string, string>) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${Object.entries(
      targets,
    )
      .map(([type, target]) => `<Relationship Id="${type}" Type="${LINK}/${type}" Target="${target}"/>`)
      .join('')}</Relationships>`;
  const types = {
    workbook: 'sheet.main',
    'worksheets/sheet1': 'worksheet',
    sharedStrings: 'sharedStrings',
    styles: 'styles',
  };
  const codes = formats.map(
    (code, index) => `<numFmt numFmtId="${164 + index}" formatCode="${escapeUTF8(code)}"/>`,
  );
  const styles = formats.map((_, index) => `<xf numFmtId="${164 + index}"/>`);
  return {
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${Object.entries(
      types,
    )
      .map(([part, type]) => `<Override PartName="/xl/${part}.xml" ContentType="${TYPE}.${type}+xml"/>`)
      .join('')}</Types>`,
    '_rels/.rels': links({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': links({
      worksheet: 'worksheets/sheet1.xml',
      sharedStrings: 'sharedStrings.xml',
      styles: 'styles.xml',
    }),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${LINK}">${properties}<sheets><sheet name="Catalog" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    'xl/styles.xml': `<styleSheet xmlns="${MAIN}"><numFmts>${codes.join('')}</numFmts><cellXfs><xf numFmtId="0"/>${styles.join('')}</cellXfs></styleSheet>`,
    'xl/worksheets/sheet1.xml': enclosed(
      `<worksheet xmlns="${MAIN}"><sheetData>`,
      sheetData,
      `</sheetData>${merges.length ? `<mergeCells>${merges.map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells>` : ''}</worksheet>`,
    ),
    'xl/sharedStrings.xml': enclosed(`<sst xmlns="${MAIN}">`, sharedStrings, '</sst>'),
  };
}

function enclosed(start: string, content: Part, end: string): Part {
  if (typeof content === 'string' || Buffer.isBuffer(content)) return start + content + end;
  return (async function* () {
    let piece = start;
    for await (const xml of content) {
      if ((piece += xml).length < PIECE_CHARACTERS) continue;
      yield piece;
      piece = '';
    }
    yield piece + end;
  })();
}

export function zipOf(files: Record<string, Part>): NodeJS.ReadableStream {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) {
    // Lazily, so that each file is produced only after the one before it.
    zip.addReadStreamLazy(name, (start) => start(null, Readable.from(content, { objectMode: false })));
  }
  zip.end();
  return zip.outputStream;
}
