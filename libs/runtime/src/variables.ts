import type { z } from 'zod';

/** A variable that cannot be used as it is set. The message names it and never quotes a secret. */
export class InvalidSetting extends Error {
  readonly code = 'setting.invalid';
}

/** Checks the variables that start with `prefix`, under the rest of their names. An empty one counts as unset. */
export function readVariables<T>(env: NodeJS.ProcessEnv, prefix: string, schema: z.ZodType<T>): T {
  const given = Object.entries(env)
    .filter(([name, value]) => name.startsWith(prefix) && value)
    .map(([name, value]) => [name.slice(prefix.length), value]);
  const { success, data, error } = schema.safeParse(Object.fromEntries(given));
  if (success) return data;
  const lines = error.issues.map(({ path, message }) => `${prefix}${String(path[0])}: ${message}`);
  throw new InvalidSetting([...new Set(lines)].join('\n'));
}
