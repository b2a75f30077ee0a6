import { FileRefused, foldHeader, problem, type FeedSpec } from '@feedwright/contracts';
import { best, guessHeader, possibleHeaders, rowsBelow, type Head, type Header } from './head';
import { wantedHeaders } from './match-columns';
import type { SourceHead } from './source';

/** The row, under any delimiter or on any sheet, that has most of the feed's columns. */
export function findHeader<H extends Head>(heads: H[], spec: FeedSpec): Header<H> | undefined {
  const { headerRow } = spec.feed.file;
  const wanted = wantedHeaders(spec);
  const matches = heads.flatMap((head) => {
    const scored = possibleHeaders(head, headerRow).map((header) => {
      const folded = new Set(header.headers.map(foldHeader));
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
  if (match && match.score > 0) return match.header;

  const guess = guessHeader(heads, headerRow);
  // A feed that goes by column letters takes the first row, so that no guess can pass over records.
  return guess && wanted.length === 0 ? possibleHeaders(guess.head, headerRow)[0] : guess;
}

function severalSheets(names: string[]): FileRefused {
  return new FileRefused([
    problem('sheet.ambiguous', `The sheets "${names.join('" and "')}" each have this feed's columns.`, {
      hint: 'Name the one to read in file.sheet.',
    }),
  ]);
}

export function noHeader(heads: SourceHead[], headerRow: number | undefined): Error {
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
