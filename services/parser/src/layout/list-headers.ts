import { foldHeader, readsCell, type FeedSpec } from '@feedwright/contracts';
import { fileColumns } from '@feedwright/reading';
import type { OpenOptions } from '../formats/sheet';

/** The headers that fill lists, folded. */
export function listHeaders(spec: FeedSpec): NonNullable<OpenOptions['lists']> {
  const readers = [spec, ...(spec.parts ?? [])].flatMap((part) =>
    fileColumns(part)
      .filter(([, rules]) => readsCell(rules))
      .flatMap(([name, { from = [name], split }]) =>
        from.map((header) => ({
          header: foldHeader(header),
          split,
          isList: part.catalog.fields[name]?.type === 'list',
        })),
      ),
  );
  const singles = new Set(readers.filter(({ isList }) => !isList).map(({ header }) => header));
  return new Map(
    readers
      .filter(({ isList }) => isList)
      .map(({ header, split }) => [header, { split, alsoSingle: singles.has(header) }]),
  );
}
