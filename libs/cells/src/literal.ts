import type { Field, Problem, Value } from '@feedwright/contracts';
import { AS_TYPED, fieldParser } from './field-parser';
import { fault } from './parser';
import { TWO_READINGS } from './written-number';

/** Reads a value typed in a definition or a command. Every canonical value reads as itself. */
export function readLiteral(
  field: Field,
  text: string | null,
  { key = false }: { key?: boolean } = {},
): { value: Value } | { problem: Problem } {
  const trimmed = text?.trim();
  if (!trimmed) {
    if (!key && !field.required) return { value: null };
    return { problem: fault('cell.required', 'The field must have a value.', 'Give it one.') };
  }
  const result = fieldParser(field, { ...AS_TYPED, key })(trimmed, trimmed);
  return typeof result === 'string' ? { value: result } : { problem: result };
}

/** A value as a cell that imports back without a setting: 1.234 gains a zero, so no one reads 1234. */
export function exportText(field: Field, value: Value): Value {
  return field.type === 'decimal' && value !== null && TWO_READINGS.test(value) ? `${value}0` : value;
}
