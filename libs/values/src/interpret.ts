import { problem, rowInWords, type FeedSpec, type Problem, type SheetSpan } from '@feedwright/contracts';
import { clueOf, entriesOf, type Clue } from './evidence';
import type { ColumnReading, EvidenceCount, Verdict } from './row-reader-types';

interface Sighting extends Clue {
  rows: number;
  firstRow: number;
  /** That row in words. */
  place: string;
}

interface Finding<Reading> {
  reading?: Reading;
  problem?: Problem;
  note?: string;
}

const WORDS: Record<string, string> = {
  '.': 'decimal point',
  ',': 'decimal comma',
  dmy: 'day first',
  mdy: 'month first',
  ymd: 'year first',
};
const inWords = (readings: readonly string[]): string =>
  readings.map((reading) => WORDS[reading]).join(' or ');

/** Decides, from all rows' evidence, how each column's doubtful cells are to be read. */
export function interpret(
  spec: FeedSpec,
  fields: readonly string[],
  evidence: readonly EvidenceCount[],
  sheets?: readonly SheetSpan[],
): Verdict {
  const sightings = tally(evidence, sheets);
  const verdict: Verdict = { interpretation: {}, problems: [], notes: [] };
  for (const field of fields) {
    const about = (topic: Clue['topic']): Sighting[] =>
      sightings.filter((sighting) => sighting.field === field && sighting.topic === topic);
    const decimal = settle(about('decimal'), ['.', ','], spec.feed.file.decimal);
    const dateOrder = settle(about('dateOrder'), ['dmy', 'mdy', 'ymd'], spec.feed.file.dateOrder);
    const currency = commonest(about('currency'));

    const reading: ColumnReading = {
      ...(decimal.reading && { decimal: decimal.reading }),
      ...(dateOrder.reading && { dateOrder: dateOrder.reading }),
      ...(currency.reading && { currency: currency.reading }),
    };
    if (Object.keys(reading).length > 0) verdict.interpretation[field] = reading;
    for (const finding of [decimal, dateOrder, currency]) {
      if (finding.problem) verdict.problems.push(finding.problem);
      if (finding.note) verdict.notes.push(`${field}: ${finding.note}`);
    }
    if (about('timeZone').length > 0) {
      verdict.notes.push(`${field}: times without an offset are read as UTC; file.timeZone changes that`);
    }
  }
  return verdict;
}

/** Each distinct clue once, in the order of the file. */
function tally(counts: readonly EvidenceCount[], sheets?: readonly SheetSpan[]): Sighting[] {
  const sightings = new Map<string, Omit<Sighting, 'place'>>();
  for (const { evidence, rows, firstRow } of counts) {
    for (const entry of entriesOf(evidence)) {
      const sighting = sightings.get(entry) ?? { ...clueOf(entry), rows: 0, firstRow };
      sighting.rows += rows;
      sighting.firstRow = Math.min(sighting.firstRow, firstRow);
      sightings.set(entry, sighting);
    }
  }
  return [...sightings.values()]
    .map((sighting) => ({ ...sighting, place: rowInWords(sighting.firstRow, sheets) }))
    .sort((a, b) => a.firstRow - b.firstRow);
}

function settle<Reading extends string>(
  sightings: Sighting[],
  all: Reading[],
  setting: Reading | undefined,
): Finding<Reading> {
  if (setting) {
    const against = sightings.find(({ readings }) => !readings.includes(setting));
    return against ? { problem: contradictsSetting(against, setting) } : {};
  }
  let possible = all;
  let provedAt = '';
  for (const sighting of sightings) {
    const remaining = possible.filter((reading) => sighting.readings.includes(reading));
    if (remaining.length === 0) return { problem: mixedNotation(sighting, possible, provedAt) };
    if (remaining.length < possible.length) provedAt = sighting.place;
    possible = remaining;
  }
  if (possible.length > 1) return {};
  return { reading: possible[0], note: `${inWords(possible)}, as ${provedAt} shows` };
}

function commonest(sightings: Sighting[]): Finding<string> {
  const reading = sightings.toSorted((a, b) => b.rows - a.rows)[0]?.readings[0];
  return reading ? { reading, note: `amounts in ${reading}` } : {};
}

function contradictsSetting({ field, topic, readings, firstRow, place }: Sighting, setting: string): Problem {
  return problem(
    'column.contradicts_setting',
    `The feed sets file.${topic} to "${setting}" (${inWords([setting])}), ` +
      `but ${field} in ${place} can only be read as ${inWords(readings)}.`,
    {
      field,
      row: firstRow,
      hint: `Correct the file, or change file.${topic} if the supplier now writes it so.`,
    },
  );
}

function mixedNotation(
  { field, readings, firstRow, place }: Sighting,
  earlier: string[],
  earlierPlace: string,
): Problem {
  return problem(
    'column.mixed_notation',
    `${field} is written in two ways: ${inWords(earlier)} in ${earlierPlace}, ` +
      `${inWords(readings)} in ${place}.`,
    { field, row: firstRow, hint: 'Write the whole column in one way.' },
  );
}
