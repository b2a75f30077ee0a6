import type { Field, Problem, Value } from '@feedwright/contracts';
import { AS_TYPED, fieldParser } from './field-parser';
import { fault } from './parser';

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
