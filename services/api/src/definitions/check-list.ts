import type { Field, ListField } from '@feedwright/contracts';
import type { Checks } from './checks';

const BOUNDED = ['integer', 'decimal', 'date', 'timestamp'];
const TYPES_WITH: Record<string, string[]> = {
  scale: ['decimal'],
  min: BOUNDED,
  max: BOUNDED,
  pattern: ['text'],
  minLength: ['text'],
  maxLength: ['text'],
  values: ['enum'],
};

/** Inputs and lists take the settings of every type side by side. True if these have only their own type's. */
export function checkSettingsOf(
  checks: Checks,
  what: string,
  type: Field['type'],
  settings: object,
): boolean {
  const foreign = Object.keys(settings).filter((setting) => TYPES_WITH[setting]?.includes(type) === false);
  for (const setting of foreign) checks.at(setting).fail(`${what} has no ${setting}.`);
  return foreign.length === 0;
}

export function checkList(checks: Checks, field: ListField): boolean {
  if (field.of !== 'enum' || field.values)
    return checkSettingsOf(checks, `A list of ${field.of}`, field.of, field);
  checks.fail('A list of enum needs its values.');
  return false;
}
