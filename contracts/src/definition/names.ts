import * as z from 'zod';

/** Tenants, catalogs and feeds end up in table, topic and file names, so they stay plain. */
export const plainName = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w-]{0,47}$/,
    'Use at most 48 letters, digits, "_" and "-", starting with a letter or digit',
  );

// Spelled as ranges, since not every JSON Schema tool knows \p{Cc}.
const printable = (count: string): RegExp => new RegExp(`^[^\\x00-\\x1f\\x7f-\\x9f]${count}$`, 'u');

/** JSON can spell half of a surrogate pair, which PostgreSQL refuses. */
export const isUnicode = (text: string): boolean => !/\p{Cs}/u.test(text);

const IDENTIFIER_BYTES_MAX = 63;

/** A name that PostgreSQL keeps whole. It is always quoted, so its content is free. */
export const sqlName = z
  .string()
  .regex(printable('+'), 'Must not be empty or hold control characters')
  .refine(
    (name) => new TextEncoder().encode(name).length <= IDENTIFIER_BYTES_MAX,
    'PostgreSQL allows 63 bytes',
  );

/** A leading "_" is kept for Feedwright's own columns. */
export const fieldName = sqlName
  .regex(/^\p{L}[\p{L}\p{M}\p{N}_-]*$/u, 'Use letters, digits, "_" and "-", starting with a letter')
  .refine((name) => !(name in Object.prototype), 'This name is reserved');

export const fieldOfFile = z
  .string()
  .regex(/^([\w-]{1,48}\.)?\p{L}[\p{L}\p{M}\p{N}_-]{0,62}$/u, 'Name a field, such as price or variants.price')
  .describe('A field. One of a catalog under `also` is written as variants.price');

export const supplierName = z
  .string()
  .regex(printable('{1,200}'), 'Use 1 to 200 printable characters')
  .refine(isUnicode, 'Must be valid Unicode');

/** YAML reads `EUR`, `0` and `true` as three types; a definition means the text in each case. */
export const literal = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** `10%`, read as the fraction 0.1. */
export const percentage = z.string().regex(/^\d+(\.\d+)?%$/, 'Write a percentage, such as 10%');
export const fractionOf = (text: string): number => Number.parseFloat(text) / 100;

const UNIT_MS: Record<string, number> = { s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };
export const duration = z.string().regex(/^\d+[smhd]$/, 'Write a duration, such as 90s, 30m, 26h or 7d');
export const millisecondsOf = (text: string): number =>
  Number.parseInt(text) * (UNIT_MS[text.slice(-1)] ?? NaN);

export const tableName = z.string().min(1).describe('schema.table, as SQL would spell it');

export const expression = literal;
