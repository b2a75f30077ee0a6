import type { RowBatches, SheetSettings } from './rows';
import { rowXml, sheetEnd, sheetStart, STYLE } from './sheet-xml';
import { packWorkbook } from './workbook';

/** A piece this small dies young, and is compressed in one go while the next is being made. */
const PIECE_CHARACTERS = 60_000;

/** One sheet of text cells. Throws a Refusal on reaching a row or cell that the format cannot hold. */
export function writeXlsx(
  headers: readonly string[],
  rows: RowBatches,
  { sheet = 'Sheet1', headerRow = 1 }: SheetSettings = {},
): AsyncIterable<Uint8Array> {
  return packWorkbook([{ name: sheet, xml: sheetXml(headers, rows, headerRow) }]);
}

async function* sheetXml(
  headers: readonly string[],
  rows: RowBatches,
  headerRow: number,
): AsyncIterable<string> {
  const columns = headers.map((header) => ({ header, style: STYLE.text }));
  yield sheetStart(columns, headerRow) + (headerRow > 0 ? rowXml(headers, headerRow, STYLE.header) : '');
  let rowNumber = headerRow;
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
