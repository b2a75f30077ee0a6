import { createWriteStream } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { makeScratchFolder } from '@feedwright/runtime';
import type { RowBatches, SheetSettings } from './rows';

/** A workbook is written to its end before it is sent, so that one too large for the format is a refusal, not a broken file. */
export async function spreadsheet(
  format: 'csv' | 'xlsx',
  headers: readonly string[],
  rows: RowBatches,
  signal: AbortSignal,
  layout?: SheetSettings,
): Promise<AsyncIterable<Uint8Array>> {
  const { writeCsv, writeXlsx } = await import('./index');
  if (format === 'csv') return writeCsv(headers, rows, layout);

  const folder = await makeScratchFolder();
  try {
    const path = join(folder, 'download.xlsx');
    await pipeline(writeXlsx(headers, rows, layout), createWriteStream(path), { signal });
    return (await open(path)).createReadStream({ highWaterMark: 2 ** 20 });
  } finally {
    await rm(folder, { recursive: true });
  }
}
