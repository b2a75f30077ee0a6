import { createRequire } from 'node:module';
import type * as Re2 from 're2js';

export interface Pattern {
  test(text: string): boolean;
  /** The whole match, then each group. */
  exec(text: string): readonly (string | undefined)[] | null;
}

const PATTERN_CHARACTERS_MAX = 2_000;

/** Takes JavaScript's syntax and matches in linear time. Throws on a pattern that cannot be matched so. */
export function compilePattern(source: string): Pattern {
  if (source.length > PATTERN_CHARACTERS_MAX) {
    throw new SyntaxError(`A pattern may have ${PATTERN_CHARACTERS_MAX} characters`);
  }
  // Loaded on first use, and without await because readers are built synchronously.
  const { RE2JS }: typeof Re2 = createRequire(import.meta.url)('re2js');
  return RE2JS.compile(RE2JS.translateRegExp(source));
}
