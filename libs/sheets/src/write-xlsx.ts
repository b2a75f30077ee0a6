import type { RowBatches } from './rows';
import { rowXml, sheetEnd, sheetStart, STYLE } from './sheet-xml';
import { packWorkbook } from './workbook';

/** One sheet of text cells. Throws a Refusal on reaching a row or cell that the format cannot hold. */
export function writeXlsx(headers: readonly string[], rows: RowBatches): AsyncIterable<Uint8Array> {
  return packWorkbook([{ name: 'Sheet1', xml: sheetXml(headers, rows) }]);
}

async function* sheetXml(headers: readonly string[], rows: RowBatches): AsyncIterable<string> {
  const columns = headers.map((header) => ({ header, style: STYLE.text }));
  yield sheetStart(columns, 1) + rowXml(headers, 1, STYLE.header);
  let rowNumber = 1;
  for await (const batch of rows) yield batch.map((row) => rowXml(row, ++rowNumber)).join('');
  yield sheetEnd();
}
