import { rowInWords, type FeedSpec, type Problem, type SheetSpan } from '@feedwright/contracts';
import { clueOf, entriesOf, type Clue } from './evidence';
import { notationInWords, notationProblem } from './other-notation';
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
      verdict.notes.push(
        `${field}: times without an offset are read as UTC, since the feed names no time zone`,
      );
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
  all: [Reading, ...Reading[]],
  setting: Reading | undefined,
): Finding<Reading> {
  const rowsAgainst = (reading: Reading): number =>
    sightings.reduce((sum, { readings, rows }) => sum + (readings.includes(reading) ? 0 : rows), 0);
  const possible = all.filter((reading) => rowsAgainst(reading) === 0);
  if (!setting && possible.length > 1) return {};

  // In a mixed column the cells of the rarer kind are the problems. In a tie, the first row is right.
  const isFirst = (reading: Reading): number => Number(sightings[0]?.readings.includes(reading));
  const [own = all[0]] = setting
    ? [setting]
    : all.toSorted((a, b) => rowsAgainst(a) - rowsAgainst(b) || isFirst(b) - isFirst(a));
  const reading = setting ? undefined : own;
  const against = sightings.find(({ readings }) => !readings.includes(own));
  if (against) {
    const { field, topic, readings, firstRow, place } = against;
    const found = notationProblem(`${field} in ${place}`, readings, { topic, own, isSet: !reading });
    return { reading, problem: { ...found, field, row: firstRow } };
  }
  if (!reading) return {};
  // The proof is complete at the first row that rules out the last of the other readings.
  const proofs = all.flatMap((other) => sightings.find(({ readings }) => !readings.includes(other)) ?? []);
  const proof = proofs.toSorted((a, b) => b.firstRow - a.firstRow)[0];
  return { reading, note: `${notationInWords([own])}, as ${proof?.place} shows` };
}

function commonest(sightings: Sighting[]): Finding<string> {
  const reading = sightings.toSorted((a, b) => b.rows - a.rows)[0]?.readings[0];
  return reading ? { reading, note: `amounts in ${reading}` } : {};
}
