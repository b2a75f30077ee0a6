import { type Cell, type FileSettings } from '@feedwright/contracts';
import { noHeader } from '../layout/find-header';
import { guessHeader, rowsBefore, rowsBelow } from '../layout/head';
import { openSource } from '../layout/open-source';
import { cellsOf, describe, type Description } from '../layout/source';
import type { SourceRow } from '../store/manifest';
import type { Workplace } from './workplace';

export interface SampleTask {
  path: string;
  scratchFolder: string;
  settings: FileSettings;
  rows: number;
}

/** How a file would be read if no feed said otherwise. */
export interface FileSample extends Description {
  sheets: string[];
  /** The rows above the header that hold something. */
  above: SourceRow[];
  records: Cell[][];
  /** The file has no other records. */
  whole: boolean;
}

export async function sample(
  { path, rows, ...options }: SampleTask,
  { limits }: Workplace,
): Promise<FileSample> {
  await using source = await openSource(path, { ...options, limits }, rows + 1);
  const header = guessHeader(source.heads, options.settings.headerRow);
  if (!header) throw noHeader(source.heads, options.settings.headerRow);
  if (header.head.failure) throw header.head.failure;
  const below = rowsBelow(header);
  return {
    ...describe(source, header),
    sheets: source.sheets,
    above: rowsBefore(header.head, header.rowNumber),
    records: cellsOf(below.slice(0, rows)),
    whole: header.head.whole && below.length <= rows,
  };
}
