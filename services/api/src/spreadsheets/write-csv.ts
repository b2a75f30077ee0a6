import { addGuard } from '@feedwright/values';
import type { Row, RowBatches, SheetSettings } from './rows';

/** Besides the grammar's own marks, those that a spreadsheet in another locale splits on. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** UTF-8 with a byte order mark, without which Excel takes it for a legacy encoding. */
export async function* writeCsv(
  headers: readonly string[],
  rows: RowBatches,
  { delimiter = ',', headerRow = 1 }: SheetSettings = {},
): AsyncIterable<Uint8Array> {
  const isUnusual = !NEEDS_QUOTES.test(delimiter);
  function csvCell(cell: string | null): string {
    const text = addGuard(cell ?? '');
    const needsQuotes = NEEDS_QUOTES.test(text) || (isUnusual && text.includes(delimiter));
    return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  }
  function csvLine(row: Row): string {
    let line = csvCell(row[0] ?? null);
    for (let place = 1; place < row.length; place++) line += delimiter + csvCell(row[place] ?? null);
    return `${line}\r\n`;
  }

  yield Buffer.from(`\ufeff${headerRow > 0 ? '\r\n'.repeat(headerRow - 1) + csvLine(headers) : ''}`);
  for await (const batch of rows) yield Buffer.from(batch.map(csvLine).join(''));
}
