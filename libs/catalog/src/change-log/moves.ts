import type { FieldChange } from '@feedwright/contracts';
import type { Change, LineFormat } from './change';

/** How far a number moves, as a fraction of where it was. From zero, any move is infinite. */
export function moveOf(old: string, wanted: string): number {
  const from = Number(old);
  return (Number(wanted) - from) / Math.abs(from);
}

/** Undefined unless a number is written over another. It is finite, because JSON and cursors must hold it. */
export function percentMoved(
  { field, effect, old, new: wanted }: FieldChange,
  { types }: LineFormat,
): number | undefined {
  const type = types[field];
  if (effect !== 'written' || (type !== 'integer' && type !== 'decimal') || !old || !wanted) return undefined;
  return Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, 100 * moveOf(old, wanted) || 0));
}

/** In percent, for each number that a change writes, or for `only` one. */
export const movesIn = ({ fields }: Change, layout: LineFormat, only?: string): number[] =>
  fields.flatMap((write) =>
    write.field === (only ?? write.field) ? (percentMoved(write, layout) ?? []) : [],
  );

export const largestOf = (moves: number[]): number => Math.max(0, ...moves.map(Math.abs));

export type MoveSpan = [least: number, greatest: number];
