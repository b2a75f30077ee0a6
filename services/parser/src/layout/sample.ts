import { foldHeader, type Cell, type FileSettings } from '@feedwright/contracts';
import { repeatsHeader, type FileSample } from '@feedwright/reading';
import type { Workplace } from '@feedwright/worker-pool';
import { openFile } from '../opening/open-file';
import { cellsOf, describe } from '../opening/opened-file';
import { noHeader } from './find-header';
import { guessHeaderOrNone } from './guess-header';
import { possibleHeaders, rowsBefore, rowsBelow, type Head, type Header } from './head';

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
  await using source = await openFile({ path }, { ...options, limits, nestedIn: rows }, rows + 1);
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
    ...otherSheets(header, source.heads, rows),
    lists: header.head.lists,
    whole: header.head.whole && below.length <= rows,
  };
}

/** Together, the other sheets give no more than `rows` records. */
function otherSheets(own: Header, heads: Head[], rows: number): Pick<FileSample, 'alike' | 'partlyAlike'> {
  const wanted = own.headers.map(foldHeader);
  if (own.head.sheet === undefined || own.head.headers || wanted.length < 2) return {};
  const alike: Cell[][][] = [];
  const partlyAlike: string[] = [];
  for (const head of heads.filter((other) => other !== own.head)) {
    const candidates = possibleHeaders(head, { headerRows: own.parts?.rows.length }).map((header) => {
      const folded = header.headers.map(foldHeader);
      return { header, places: wanted.map((name) => (name === '' ? -1 : folded.indexOf(name))) };
    });
    const same = candidates.find(({ places }) =>
      places.every((place, at) => place >= 0 || wanted[at] === ''),
    );
    if (same) {
      const repeats = repeatsHeader({ headers: same.header.headers, headerParts: same.header.parts?.rows });
      const records = cellsOf(rowsBelow(same.header).slice(0, Math.ceil(rows / (heads.length - 1))));
      alike.push(
        records
          .filter((cells) => !repeats(cells))
          .map((cells) => same.places.map((place) => cells[place] ?? '')),
      );
    } else if (candidates.some(({ places }) => places.some((place) => place >= 0)))
      partlyAlike.push(head.sheet ?? '');
  }
  return { alike, partlyAlike };
}
