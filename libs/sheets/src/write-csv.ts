import { addGuard } from '@feedwright/cells';
import type { Row, RowBatches } from './rows';

/** Besides the grammar's own marks, those that a spreadsheet in another locale splits on. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** UTF-8 with a byte order mark, without which Excel takes it for a legacy encoding. */
export async function* writeCsv(headers: readonly string[], rows: RowBatches): AsyncIterable<Uint8Array> {
  yield Buffer.from(`\ufeff${csvLine(headers)}`);
  for await (const batch of rows) yield Buffer.from(batch.map(csvLine).join(''));
}

function csvLine(row: Row): string {
  return `${row.map(csvCell).join(',')}\r\n`;
}

function csvCell(cell: string | null): string {
  const text = addGuard(cell ?? '');
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
