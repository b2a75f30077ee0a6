const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+|[^]/gu) ?? [];

/** Cuts a text into the words that it shares with the other at its start, its own, and those shared at its end. */
export function splitAtDifference(text: string, other: string): [string, string, string] {
  const [own, theirs] = [wordsOf(text), wordsOf(other)];
  const shortest = Math.min(own.length, theirs.length);
  let start = 0;
  while (start < shortest && own[start] === theirs[start]) start += 1;
  let shared = 0;
  while (start + shared < shortest && own.at(-1 - shared) === theirs.at(-1 - shared)) shared += 1;
  const end = own.length - shared;
  return [own.slice(0, start).join(''), own.slice(start, end).join(''), own.slice(end).join('')];
}
