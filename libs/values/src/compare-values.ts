import type { Field } from '@feedwright/contracts';
import { compareDecimals } from './decimal';

/** Orders two canonical values of a field: negative when `a` comes first. */
export function compareValues(field: Field, a: string, b: string): number {
  if (field.type === 'integer' || field.type === 'decimal') return compareDecimals(a, b);
  // Dates and timestamps have a fixed width, so they sort as text.
  return a < b ? -1 : Number(a > b);
}
