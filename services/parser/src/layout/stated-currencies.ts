import { cellText, feedColumns, type Cell, type FeedSpec, type Reading } from '@feedwright/contracts';
import type { Layout } from '@feedwright/reading';
import { currenciesIn, currencyOf } from '@feedwright/values';

/** With ONIX's short tag, and the German trades' abbreviation. */
const CURRENCY_HEADER =
  /curr|ccy|w(ä|ae)hrung|devise|monnaie|mon?eda|divisa|[vw]aluta|munt|валют|币|j152|wkz/i;

/**
 * The currencies that the first records state where no number is read: by header for a column of its own, whether the
 * feed reads it or not, and by field for what `extract` strips. A list in several currencies states none.
 */
export function statedCurrencies(spec: FeedSpec, layout: Layout, records: Cell[][]): Reading['currencies'] {
  const agreed = (name: string, column: number, named: (text: string) => string[]): [string, string[]][] => {
    const all = records
      .map((cells) => named(cellText(cells[column] ?? '').trim()))
      .filter(({ length }) => length > 0);
    const [first] = all;
    return first && all.every((other) => other.join() === first.join()) ? [[name, first]] : [];
  };
  const alone = (text: string): string[] => [currencyOf(text) ?? []].flat();
  const stated = [
    ...layout.headers.flatMap((header, column) =>
      CURRENCY_HEADER.test(header) ? agreed(header, column, alone) : [],
    ),
    ...feedColumns(spec).flatMap(([name, { extract }]) => {
      const type = spec.catalog.fields[name]?.type;
      const column = layout.columns[layout.fields.indexOf(name)] ?? -1;
      return extract !== undefined && (type === 'decimal' || type === 'integer')
        ? agreed(name, column, currenciesIn)
        : [];
    }),
  ];
  return stated.length > 0 ? Object.fromEntries(stated) : undefined;
}
