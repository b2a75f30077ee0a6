import { feedColumns, fieldOfColumn, foldHeader, readsCell, type FeedSpec } from '@feedwright/contracts';
import type { OpenOptions } from '../formats/sheet';

/** The headers that fill lists, folded. */
export function listHeaders(spec: FeedSpec): NonNullable<OpenOptions['lists']> {
  const readers = feedColumns(spec)
    .filter(([, rules]) => readsCell(rules))
    .flatMap(([name, { from = [name], split }]) =>
      from.map((header) => ({
        header: foldHeader(header),
        split,
        isList: fieldOfColumn(spec, name).type === 'list',
      })),
    );
  const singles = new Set(readers.filter(({ isList }) => !isList).map(({ header }) => header));
  return new Map(
    readers
      .filter(({ isList }) => isList)
      .map(({ header, split }) => [header, { split, alsoSingle: singles.has(header) }]),
  );
}
