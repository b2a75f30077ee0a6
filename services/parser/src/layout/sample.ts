import type { FileSettings } from '@feedwright/contracts';
import { repeatsHeader, type FileSample } from '@feedwright/reading';
import type { Workplace } from '@feedwright/worker-pool';
import { openFile } from '../opening/open-file';
import { cellsOf, describe } from '../opening/opened-file';
import { noHeader } from './find-header';
import { guessHeaderOrNone } from './guess-header';
import { rowsBefore, rowsBelow } from './head';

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
  const header = guessHeaderOrNone(source.heads, options.settings);
  if (!header) throw noHeader(source.heads, options.settings.headerRow);
  if (header.head.failure) throw header.head.failure;
  const below = rowsBelow(header);
  const repeats = repeatsHeader({ headers: header.headers, headerParts: header.parts?.rows });
  return {
    ...describe(source, header),
    sheets: source.sheets,
    above: rowsBefore(header.head, header.parts?.firstRow ?? header.rowNumber),
    records: cellsOf(below.slice(0, rows)).filter((cells) => !repeats(cells)),
    whole: header.head.whole && below.length <= rows,
  };
}
