import { currenciesInHeader } from '@feedwright/values';
import type { FilePart } from '../store/file-parts';

/** By field, the currencies that a file names for its amounts: in their cells, their formats or their header. */
export function currenciesOf({ spec, interpretation, reading }: FilePart): Record<string, string[]> {
  const named = Object.entries(reading.columns).flatMap(([field, header]): [string, string[]][] => {
    const type = spec.catalog.fields[field]?.type;
    if (type !== 'decimal' && type !== 'integer') return [];
    // A column with no header goes by its letters, which name nothing.
    const inHeader = reading.headers.includes(header) ? currenciesInHeader(header) : [];
    const inCells = interpretation[field]?.currency;
    const all = new Set(inCells ? [inCells, ...inHeader] : inHeader);
    return all.size > 0 ? [[field, [...all]]] : [];
  });
  return Object.fromEntries(named);
}
