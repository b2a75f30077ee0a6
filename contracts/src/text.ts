/** The most that one UTF-16 unit of a string takes as UTF-8. */
export const UTF8_BYTES_PER_UNIT_MAX = 3;

// eslint-disable-next-line no-control-regex -- all that JSON may escape
const NEEDS_ESCAPES = /["\\\x00-\x1f\ud800-\udfff]/;

/** The same as `JSON.stringify(text)`, which costs more. */
export const jsonString = (text: string): string =>
  NEEDS_ESCAPES.test(text) ? JSON.stringify(text) : `"${text}"`;
