import type { Field, Problem, Value } from '@feedwright/contracts';
import { AS_TYPED, fieldParser } from './field-parser';
import { fault } from './parser';
import { unstorableCharacter } from './text';

/** Reads a value typed in a definition or a command. Every canonical value reads as itself. */
export function readLiteral(
  field: Field,
  text: string | null,
  { key = false, unstorable }: { key?: boolean; unstorable?: RegExp } = {},
): { value: Value } | { problem: Problem } {
  const trimmed = text?.trim();
  if (!trimmed) {
    if (!key && !field.required) return { value: null };
    return { problem: fault('cell.required', 'The field must have a value.', 'Give it one.') };
  }
  const result = fieldParser(field, { ...AS_TYPED, key })(trimmed, trimmed);
  if (typeof result !== 'string') return { problem: result };
  const problem = unstorable && unstorableCharacter(result, unstorable);
  return problem ? { problem } : { value: result };
}

const LIMIT_CODES = [
  'cell.pattern',
  'cell.too_long',
  'cell.too_short',
  'cell.out_of_range',
  'cell.not_in_list',
];

/** Reads a part of a stored item's key, which may be older than its field's limits. */
export function readKeyPart(field: Field, text: string): ReturnType<typeof readLiteral> {
  const result = readLiteral(field, text, { key: true });
  return 'problem' in result && LIMIT_CODES.includes(result.problem.code) ? { value: text.trim() } : result;
}
