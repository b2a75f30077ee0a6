import { buffer } from 'node:stream/consumers';
import { columnLetter, sheetsToWrite, type FeedSpec } from '@feedwright/contracts';
import { lastHeaderRow } from './rows';
import { rowXml, ROWS_MAX, sheetEnd, sheetStart, STYLE } from './sheet-xml';
import { templateColumns, type TemplateColumn } from './template-columns';
import { packWorkbook } from './workbook';

const GUIDE_SHEET = 'About this template';
const CHOICES_SHEET = 'Template lists';

/** An empty workbook for a supplier to fill in, which the feed reads as it is. */
export async function writeTemplate(
  spec: FeedSpec,
  { feed, version }: { feed: string; version: number | string },
): Promise<Uint8Array> {
  const columns = templateColumns(spec);
  const { headerRow = 1 } = spec.feed.file;
  const sheets = sheetsToWrite(spec.feed.file.sheet, 'Items');
  const lastRow = lastHeaderRow(spec.feed.file);
  const headers = columns.map(({ header }) => header);
  const itemsXml = [
    sheetStart(columns, headerRow),
    headerRow > 0 ? rowXml(headers, headerRow, STYLE.header) : '',
    // Without this, an item would be typed where the feed expects the rest of the header.
    ...Array.from({ length: lastRow - headerRow }, (_, below) =>
      rowXml(headers, headerRow + below + 1, STYLE.header),
    ),
    sheetEnd(dropDowns(columns, lastRow + 1)),
  ];
  const guide = [
    `Template for the feed ${feed}, version ${version}`,
    `Enter one item per row on the sheet "${sheets.join('" or "')}", and leave its headers as they are.`,
    spec.feed.mode === 'snapshot'
      ? 'List every item that you offer. One that is left out counts as no longer available.'
      : 'List the items that are new or have changed. The others stay as they are.',
    '',
    ...columns.flatMap(({ header, guide }, index) =>
      guide ? `Column ${columnLetter(index)}, ${header}: ${guide}` : [],
    ),
  ];
  const longestList = Math.max(0, ...columns.map(({ choices = [] }) => choices.length));
  const choiceRows = Array.from({ length: longestList }, (_, at) =>
    columns.map(({ choices }) => choices?.[at] ?? null),
  );

  return buffer(
    packWorkbook([
      ...sheets.map((name) => ({ name, xml: itemsXml })),
      { name: GUIDE_SHEET, xml: plainSheet(guide.map((line) => [line])) },
      { name: CHOICES_SHEET, hidden: true, xml: plainSheet(choiceRows) },
    ]),
  );
}

function plainSheet(rows: (string | null)[][]): string[] {
  return [sheetStart(), ...rows.map((row, index) => rowXml(row, index + 1)), sheetEnd()];
}

/** The lists are cells on a hidden sheet, because a list written inline allows no comma and 255 characters. */
function dropDowns(columns: readonly TemplateColumn[], firstRow: number): string {
  const lists = columns.flatMap(({ choices }, index) => {
    if (!choices) return [];
    const letter = columnLetter(index);
    return (
      `<dataValidation type="list" allowBlank="1" showErrorMessage="1" sqref="${letter}${firstRow}:${letter}${ROWS_MAX}">` +
      `<formula1>'${CHOICES_SHEET}'!$${letter}$1:$${letter}$${choices.length}</formula1></dataValidation>`
    );
  });
  return lists.length > 0
    ? `<dataValidations count="${lists.length}">${lists.join('')}</dataValidations>`
    : '';
}
