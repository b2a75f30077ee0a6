import { createRequire } from 'node:module';
import type * as Re2 from 're2js';

export interface Pattern {
  test(text: string): boolean;
  /** The whole match, then each group. */
  exec(text: string): readonly (string | undefined)[] | null;
}

const PATTERN_CHARACTERS_MAX = 2_000;

const ONE_CHARACTER = String.raw`(?:\\[dw.]|[\w-]|\[(?:\\[dw]|[\w .-])+\])`;
/**
 * Anchored ASCII of fixed length but for its last part, such as `^[A-Z]{2}-\d+$`. There is nothing to
 * backtrack over, so the built-in engine is safe, and it is several times as fast.
 */
const ONE_WAY_TO_MATCH = new RegExp(
  String.raw`^\^(?:${ONE_CHARACTER}(?:\{\d{1,3}\})?)*(?:${ONE_CHARACTER}(?:[+*?]|\{\d{1,3},\d{0,3}\}))?\$?$`,
);

/** Takes JavaScript's syntax and matches in linear time. Throws on a pattern that cannot be matched so. */
export function compilePattern(source: string): Pattern {
  if (source.length > PATTERN_CHARACTERS_MAX) {
    throw new SyntaxError(`A pattern may have ${PATTERN_CHARACTERS_MAX} characters`);
  }
  if (ONE_WAY_TO_MATCH.test(source)) return new RegExp(source);
  // Loaded on first use, and without await because readers are built synchronously.
  const { RE2JS }: typeof Re2 = createRequire(import.meta.url)('re2js');
  return RE2JS.compile(RE2JS.translateRegExp(source));
}
