import {
  columnIndex,
  feedColumns,
  FileRefused,
  problem,
  type FeedSpec,
  type Problem,
} from '@feedwright/contracts';
import type { OpenedHead } from '../opening/opened-file';
import { guessHeader } from './guess-header';
import { best, possibleHeaders, rowsBelow, type Header } from './head';
import { foldLoosely, wantedHeaders } from './match-columns';

/** A header of another height is looked for among this many rows. */
const HINTED_ROWS = 10;

/** The row, under any delimiter or on any sheet, that has most of the feed's columns. */
export function findHeader(heads: OpenedHead[], spec: FeedSpec): Header<OpenedHead> | undefined {
  const { file } = spec.feed;
  const wanted = wantedHeaders(spec);
  if (wanted.length === 0 || file.headerRow === 0) return byLetters(heads, spec);
  const matches = heads.flatMap((head) => {
    const scored = possibleHeaders(head, file).map((header) => {
      const folded = new Set(header.headers.map(foldLoosely));
      const found = wanted.filter(({ names }) => names.some((name) => folded.has(name)));
      const complete = wanted.every((column) => column.optional || found.includes(column));
      return {
        header,
        complete,
        score: found.length === 0 ? 0 : found.length + (complete ? wanted.length : 0),
      };
    });
    return best(scored, ({ score }) => score) ?? [];
  });

  const tables = matches.filter(
    ({ header, complete, score }) =>
      header.head.sheet !== undefined && complete && score > 0 && rowsBelow(header).length > 0,
  );
  if (tables.length > 1) throw severalSheets(tables.map(({ header }) => header.head.sheet ?? ''));
  const match = tables[0] ?? best(matches, ({ score }) => score);
  return match && match.score > 0 ? match.header : guessHeader(heads, { headerRows: 1, ...file });
}

/** With no names to go by, the first row is the header, so that no guess can pass over records. */
function byLetters(heads: OpenedHead[], spec: FeedSpec): Header<OpenedHead> | undefined {
  const { file } = spec.feed;
  const width = Math.max(2, ...feedColumns(spec).map(([, { at }]) => (at ? columnIndex(at) + 1 : 0)));
  const even = heads.filter(
    ({ dialect, rows }) =>
      dialect.kind === 'delimited' &&
      rows.length > 0 &&
      rows.every(({ cells }) => cells.length >= width && cells.length === rows[0]?.cells.length),
  );
  if (even.length > 1) throw severalDelimiters();
  const head = guessHeader(even.length === 1 ? even : heads, file)?.head;
  return head && possibleHeaders(head, file)[0];
}

/** Names the setting, if the columns that the feed misses are all there in a header of another height. */
export function headerRowsHint(spec: FeedSpec, heads: OpenedHead[]): Partial<Problem> {
  const { headerRow, headerRows: set = 1 } = spec.feed.file;
  const needed = wantedHeaders(spec).filter(({ optional }) => !optional);
  const isComplete = ({ headers }: Header): boolean => {
    const folded = new Set(headers.map(foldLoosely));
    return needed.every(({ names }) => names.some((name) => folded.has(name)));
  };
  const fits = (headerRows: number): boolean =>
    heads.some((head) =>
      possibleHeaders(head, { headerRow, headerRows }).slice(0, HINTED_ROWS).some(isComplete),
    );
  const count = fits(set) ? undefined : [1, 2, 3].find(fits);
  if (!count) return {};
  return {
    hint: `The header seems to take ${count === 1 ? 'one row' : `${count} rows`}. Set file.headerRows to ${count}.`,
  };
}

function severalDelimiters(): FileRefused {
  return new FileRefused([
    problem(
      'file.ambiguous_delimiter',
      'More than one delimiter cuts every row into as many cells as the others.',
      {
        hint: 'Set file.delimiter.',
      },
    ),
  ]);
}

function severalSheets(names: string[]): FileRefused {
  return new FileRefused([
    problem('sheet.ambiguous', `The sheets "${names.join('" and "')}" each have this feed's columns.`, {
      hint: 'Name the one to read in file.sheet.',
    }),
  ]);
}

export function noHeader(heads: OpenedHead[], headerRow: number | undefined): Error {
  const failure = heads.find((head) => head.failure)?.failure;
  if (failure) return failure;
  return new FileRefused([
    headerRow && heads.some(({ rows }) => rows.length > 0)
      ? problem('header.not_found', `Row ${headerRow} should be the header, and holds nothing.`, {
          row: headerRow,
          hint: 'Correct file.headerRow, or remove it to have the header found.',
        })
      : problem('file.empty', 'The file has no header and no rows.'),
  ]);
}
