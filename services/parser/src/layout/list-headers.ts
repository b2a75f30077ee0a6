import { foldHeader, readsCell, type FeedSpec } from '@feedwright/contracts';
import { EACH_SOURCE, fileColumns } from '@feedwright/reading';
import type { OpenOptions } from '../formats/sheet';

/** The headers that fill lists, or that `each` splits, folded. */
export function listHeaders(spec: FeedSpec): NonNullable<OpenOptions['lists']> {
  const readers = [spec, ...(spec.parts ?? [])].flatMap((part) =>
    fileColumns(part)
      .filter(([, rules]) => readsCell(rules))
      .flatMap(([name, { from = [name], split }]) => {
        const by = name.startsWith(EACH_SOURCE) ? part.feed.each?.by : undefined;
        const isList = by !== undefined || part.catalog.fields[name]?.type === 'list';
        return from.map((header) => ({ header: foldHeader(header), split: by ?? split, isList }));
      }),
  );
  const singles = new Set(readers.filter(({ isList }) => !isList).map(({ header }) => header));
  return new Map(
    readers
      .filter(({ isList }) => isList)
      .map(({ header, split }) => [header, { split, alsoSingle: singles.has(header) }]),
  );
}
