const NEEDS_ESCAPE = /["\\]/;
const ESCAPED = /["\\]/g;

/** An array parameter, spelled now. pg would spell it only when its turn comes, while PostgreSQL waits. */
export function textArray(texts: readonly (string | null)[]): string {
  const elements = texts.map((text) =>
    text === null ? 'NULL' : `"${NEEDS_ESCAPE.test(text) ? text.replace(ESCAPED, '\\$&') : text}"`,
  );
  return `{${elements.join()}}`;
}
