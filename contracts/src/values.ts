import type { CatalogDefinition } from './definition';

/**
 * A field's value in its one canonical spelling, so that equal values are equal strings.
 *
 * - integer: `-12`. decimal: `199.90` at the field's scale; with no scale, no trailing zeros.
 * - boolean: `true`, `false`. date: `2027-03-04`. timestamp: `2027-03-04T09:30:00.000Z`.
 * - text, enum, gtin and reference: the text itself.
 */
export type Value = string | null;

/** Joins the parts of a composite key. Keys hold no control characters, so it cannot be in one. */
export const KEY_SEPARATOR = '\x1f';

/** Gives the function that turns a row's values, key fields first, into the text that identifies its item. */
export function identityOf(catalog: CatalogDefinition): (values: readonly Value[]) => string {
  const folds = catalog.key.map((name) => {
    const field = catalog.fields[name];
    return field?.type === 'text' && field.caseInsensitive === true;
  });
  if (folds.length === 1 && !folds[0]) return (values) => values[0] ?? '';
  return (values) =>
    folds.map((fold, part) => (fold ? values[part]?.toLowerCase() : values[part])).join(KEY_SEPARATOR);
}

/** The byte that ends a line. */
export const LF = 0x0a;

// eslint-disable-next-line no-control-regex -- exactly the characters that COPY TO escapes
const SPECIAL = /[\\\x08-\x0d]/;
const ALL_SPECIAL = new RegExp(SPECIAL, 'g');
const ESCAPES: Record<string, string> = {
  '\\': '\\\\',
  '\b': '\\b',
  '\t': '\\t',
  '\n': '\\n',
  '\v': '\\v',
  '\f': '\\f',
  '\r': '\\r',
};
const UNESCAPES = Object.fromEntries(Object.entries(ESCAPES).map(([plain, escaped]) => [escaped, plain]));

export function encodeValue(value: Value): string {
  if (value === null) return '\\N';
  return SPECIAL.test(value)
    ? value.replace(ALL_SPECIAL, (character) => ESCAPES[character] ?? character)
    : value;
}

export function decodeValue(text: string): Value {
  if (!text.includes('\\')) return text;
  return text === '\\N' ? null : text.replace(/\\./g, (escaped) => UNESCAPES[escaped] ?? escaped);
}

/**
 * A row as PostgreSQL's `COPY TO` prints it, without the line break. The same line loads a new item,
 * and its hash tells whether a stored row equals a record without parsing either.
 */
export const encodeLine = (values: readonly Value[]): string => values.map(encodeValue).join('\t');

export function decodeLine(line: string): Value[] {
  const texts = line.split('\t');
  return line.includes('\\') ? texts.map(decodeValue) : texts;
}

/** Leaves room for the supplier and tenant in an index entry, of which PostgreSQL allows about 2,700 bytes. */
export const KEY_BYTES_MAX = 500;
