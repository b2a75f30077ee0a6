import { quoteText } from '@feedwright/database';
import { literalIn, longestFirst, patternOf, plain, wordsOf } from '../items/search-words';
import { MARK, type LineFormat } from './change';

/** What a line, or the JSON in it, stores as an escape. */
// eslint-disable-next-line no-control-regex -- JSON escapes every control character
const ESCAPED = /["\\\x00-\x1f]/;
const PHRASE_LETTERS_MAX = 40;

const IN_LINE = '[^\\n]*';
const IN_VALUE = '[^\\t\\n]*';
const MARKED_NEW_ITEM = `${MARK}added`;
/** From the start of a line to anywhere in its first values. */
const intoFirst = (values: number): string => `(?:^|\\n)(?:${IN_VALUE}\\t){0,${values - 1}}${IN_VALUE}`;
/** PostgreSQL counts no further in a pattern. */
const REPEATS_MAX = 255;

/** The parts of a search's words that a line stores as they are. */
export const storedWordsOf = (search: string): string[] =>
  longestFirst(wordsOf(search).flatMap((word) => word.split(ESCAPED))).filter(Boolean);

/** The texts in which `later` begins before `earlier` has ended, such as "valvedge". */
const overlapsOf = (earlier: string, later: string): string[] =>
  [...Array(earlier.length).keys()]
    .filter((start) => later.startsWith(earlier.slice(start, start + later.length)))
    .map((start) => earlier + later.slice(earlier.length - start));

/**
 * SQL that rules out nearly every chunk without a line to find: one that has the search as it was typed, or a new item
 * with each word in its key or label. One pattern over a whole chunk takes half as long as a pattern for each line.
 */
export function chunkCondition(
  search: string,
  layout: LineFormat,
  label: string | undefined,
  unstorable?: RegExp,
): string {
  const words = storedWordsOf(search);
  const [phrase = ''] = longestFirst(plain(search).split(ESCAPED));
  const literal = literalIn(words, unstorable);
  const asTyped = patternOf(phrase, unstorable, PHRASE_LETTERS_MAX);
  const patterns = words.map((word) => patternOf(word, unstorable));
  const matches = (text: string, pattern: string): string => `${text} COLLATE "C" ~ ${quoteText(pattern)}`;
  const hasLiteral = literal ? `strpos(body COLLATE "C", ${quoteText(literal)}) > 0` : 'true';
  const [one, other] = words;
  const [first = '', second = ''] = patterns;
  if (one === undefined || other === undefined)
    return `(${hasLiteral} AND ${matches('body', first)}) IS TRUE`;

  const places = [...layout.key.keys(), layout.fields.indexOf(label ?? '')].filter((place) => place >= 0);
  const values = Math.max(...places) + 1;
  const intoName = values > REPEATS_MAX ? '' : intoFirst(values);
  const anyFollower = `(?:${MARKED_NEW_ITEM}${IN_LINE}|${intoFirst(layout.key.length)})`;
  const inOrder = (earlier: string, later: string): string =>
    `(?:${intoName}${earlier}${IN_VALUE}|${anyFollower}${earlier}${IN_LINE})${later}`;
  // Two common words are in every chunk, but seldom in one name.
  const overlaps = [...overlapsOf(one, other), ...overlapsOf(other, one)].map((text) =>
    patternOf(text, unstorable),
  );
  const inName = [inOrder(first, second), inOrder(second, first), ...overlaps].join('|');
  const name = `CASE WHEN starts_with(line, ${quoteText(MARKED_NEW_ITEM)}) THEN line
    ELSE ${places.map((place) => `split_part(line, chr(9), ${place + 1})`).join(' || ')} END`;
  const hasAllWords = `EXISTS (SELECT FROM string_to_table(body, chr(10)) AS line
    WHERE ${patterns.map((pattern) => matches(name, pattern)).join(' AND ')})`;
  return `(${hasLiteral} AND ${matches('body', `${asTyped}|${inName}`)} AND (${hasAllWords} OR ${matches('body', asTyped)})) IS TRUE`;
}
