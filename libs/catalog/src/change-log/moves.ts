import { writtenFields, type Change, type LineFormat } from './change';

/** How far a number moves, as a fraction of where it was. From zero, any move is infinite. */
export function moveOf(old: string, wanted: string): number {
  const from = Number(old);
  return (Number(wanted) - from) / Math.abs(from);
}

/** In percent, for each number that a change writes, or for `only` one. */
export const movesIn = (change: Change, { types }: LineFormat, only?: string): number[] =>
  writtenFields(change).flatMap(({ field, old, new: wanted }) =>
    field === (only ?? field) && ['integer', 'decimal'].includes(types[field] ?? '') && old && wanted
      ? 100 * moveOf(old, wanted)
      : [],
  );
