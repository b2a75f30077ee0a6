import { namesManySheets, REPORT_SHEET } from '@feedwright/contracts';
import { lastHeaderRow, type RowBatches, type SheetSettings } from './rows';
import { rowXml, sheetEnd, sheetStart, STYLE } from './sheet-xml';
import { packWorkbook } from './workbook';

/** A piece this small dies young, and is compressed in one go while the next is being made. */
const PIECE_CHARACTERS = 60_000;

/** One sheet of text cells. Throws a Refusal on reaching a row or cell that the format cannot hold. */
export function writeXlsx(
  headers: readonly string[],
  rows: RowBatches,
  settings: SheetSettings = {},
): AsyncIterable<Uint8Array> {
  const { sheet = 'Sheet1' } = settings;
  const name = namesManySheets(sheet) ? REPORT_SHEET : String(sheet);
  return packWorkbook([{ name, xml: sheetXml(headers, rows, settings) }]);
}

async function* sheetXml(
  headers: readonly string[],
  rows: RowBatches,
  settings: SheetSettings,
): AsyncIterable<string> {
  const { headerRow = 1 } = settings;
  const columns = headers.map((header) => ({ header, style: STYLE.text }));
  yield sheetStart(columns, headerRow) + (headerRow > 0 ? rowXml(headers, headerRow, STYLE.header) : '');
  let rowNumber = lastHeaderRow(settings);
  let piece = '';
  for await (const batch of rows) {
    for (const row of batch) {
      piece += rowXml(row, ++rowNumber);
      if (piece.length < PIECE_CHARACTERS) continue;
      yield piece;
      piece = '';
    }
  }
  yield piece + sheetEnd();
}
