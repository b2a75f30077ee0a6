import type { FileSettings } from '@feedwright/contracts';
import type { FileSample } from '@feedwright/reading';
import type { Workplace } from '@feedwright/worker-pool';
import { openFile } from '../opening/open-file';
import { cellsOf, describe } from '../opening/opened-file';
import { noHeader } from './find-header';
import { guessHeader, rowsBefore, rowsBelow } from './head';

export interface SampleTask {
  path: string;
  scratchFolder: string;
  settings: FileSettings;
  rows: number;
}

export async function sample(
  { path, rows, ...options }: SampleTask,
  { limits }: Workplace,
): Promise<FileSample> {
  await using source = await openFile(path, { ...options, limits }, rows + 1);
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
