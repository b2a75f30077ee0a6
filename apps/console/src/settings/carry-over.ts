import { isSame } from './setup';

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Makes on `newer` the changes that led from `base` to `edited`. Where both changed one setting, `edited` wins. */
export function carryOver<Value>(base: Value, edited: Value, newer: Value): Value {
  if (isSame(base, edited)) return newer;
  if (!isMapping(edited) || !isMapping(newer)) return edited;
  const before: Record<string, unknown> = isMapping(base) ? base : {};
  const entries = Object.keys({ ...edited, ...newer })
    .map((key) => [key, carryOver<unknown>(before[key], edited[key], newer[key])])
    .filter(([, value]) => value !== undefined);
  // Each entry comes from a value of this type.
  return Object.fromEntries(entries) as Value;
}
