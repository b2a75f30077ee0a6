import { currenciesIn } from '@feedwright/values';
import type { FilePart } from '../store/file-parts';

/** The currencies that a file names: in the cells, formats or header of its amounts, or in a column of their own. */
export function currenciesOf({ spec, interpretation, reading }: FilePart): Record<string, string[]> {
  const named = Object.entries(reading.columns).flatMap(([field, header]): [string, string[]][] => {
    const type = spec.catalog.fields[field]?.type;
    if (type !== 'decimal' && type !== 'integer') return [];
    // A column with no header goes by its letters, which name nothing.
    const inHeader = reading.headers.includes(header) ? currenciesIn(header) : [];
    const inCells = interpretation[field]?.currency ?? reading.currencies?.[field] ?? [];
    const all = new Set([inCells, inHeader].flat());
    return all.size > 0 ? [[field, [...all]]] : [];
  });
  return { ...reading.currencies, ...Object.fromEntries(named) };
}
