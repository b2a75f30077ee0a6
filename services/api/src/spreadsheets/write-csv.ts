import { addGuard } from '@feedwright/values';
import type { Row, RowBatches, SheetSettings } from './rows';

/** Besides the grammar's own marks, those that a spreadsheet in another locale splits on. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** UTF-8 with a byte order mark, without which Excel takes it for a legacy encoding. */
export async function* writeCsv(
  headers: readonly string[],
  rows: RowBatches,
  { delimiter = ',', escape, headerRow = 1, headerRows = 1 }: SheetSettings = {},
): AsyncIterable<Uint8Array> {
  const isUnusual = !NEEDS_QUOTES.test(delimiter);
  function csvCell(cell: string | null): string {
    const guarded = addGuard(cell ?? '');
    const text = escape && escape !== '"' ? guarded.split(escape).join(escape + escape) : guarded;
    const needsQuotes = NEEDS_QUOTES.test(text) || (isUnusual && text.includes(delimiter));
    return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  }
  function csvLine(row: Row): string {
    let line = csvCell(row[0] ?? null);
    for (let place = 1; place < row.length; place++) line += delimiter + csvCell(row[place] ?? null);
    return `${line}\r\n`;
  }

  const emptyRows = (count: number): string => '\r\n'.repeat(count);
  const top = headerRow > 0 ? emptyRows(headerRow - 1) + csvLine(headers) + emptyRows(headerRows - 1) : '';
  yield Buffer.from(`\ufeff${top}`);
  for await (const batch of rows) yield Buffer.from(batch.map(csvLine).join(''));
}
