import { problem, type Problem } from '@feedwright/contracts';
import { quote, type Notation } from './parser';

const WORDS: Record<string, string> = {
  '.': 'decimal point',
  ',': 'decimal comma',
  dmy: 'day first',
  mdy: 'month first',
  ymd: 'year first',
};

export const notationInWords = (readings: readonly string[]): string =>
  readings.map((reading) => WORDS[reading]).join(' or ');

/** `subject` has only these `readings`, and the column is read by `own`, which the feed may have set. */
export function notationProblem(
  subject: string,
  readings: readonly string[],
  column: { topic: string; own: string; isSet: boolean },
): Problem {
  const [found, own] = [notationInWords(readings), notationInWords([column.own])];
  const start = `${subject} can only be read with the ${found}`;
  return column.isSet
    ? problem('column.contradicts_setting', `${start}, but the feed expects the ${own}.`, {
        hint: `Correct the file, or change file.${column.topic} if the supplier now writes it so.`,
      })
    : problem('column.mixed_notation', `${start}, but the rest of the column has the ${own}.`, {
        hint: 'Write the whole column in one way.',
      });
}

/** The problem of a cell that cannot be read in its column's notation. */
export function inOtherNotation(
  text: string,
  topic: 'decimal' | 'dateOrder',
  readings: readonly string[],
  notation: Notation,
): Problem | undefined {
  const own = notation[topic];
  if (own === undefined || readings.includes(own)) return undefined;
  return notationProblem(quote(text), readings, {
    topic,
    own,
    isSet: notation.settings?.[topic] !== undefined,
  });
}
