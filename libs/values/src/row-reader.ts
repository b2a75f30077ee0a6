import { feedColumns, type FeedSpec, type Problem, type Value } from '@feedwright/contracts';
import { columnReader, type ColumnReader } from './column-reader';
import { EvidenceRecorder } from './evidence';
import { fault } from './parser';
import type { Interpretation, RowReader } from './row-reader-types';
import { ruleChecks } from './rules';
import { unstorableCharacter } from './text';

/** Leaves room for the supplier and tenant in an index entry, of which PostgreSQL allows about 2,700 bytes. */
const KEY_BYTES_MAX = 500;
const NO_PROBLEMS: readonly Problem[] = Object.freeze([]);

/** `fields` are those of `feedColumns`, key fields first, less the optional ones that the file lacks. */
export function createRowReader(
  spec: FeedSpec,
  fields: readonly string[],
  interpretation: Interpretation,
): RowReader {
  const recorder = new EvidenceRecorder();
  const readers = withinEncoding(spec, columnReaders(spec, fields, interpretation, recorder));
  const checks = ruleChecks(spec.catalog, fields);
  const keyLength = spec.catalog.key.length;

  return (cells) => {
    const values = new Array<Value>(readers.length);
    let problems: Problem[] | undefined;
    let keyReadable = true;
    let at = 0;
    for (const read of readers) {
      const result = read(cells[at] ?? '');
      if (typeof result === 'string' || result === null) {
        values[at] = result;
      } else {
        values[at] = null;
        (problems ??= []).push({ ...result, field: fields[at] ?? null });
        if (at < keyLength) keyReadable = false;
      }
      at++;
    }
    if (keyIsTooLong(values, keyLength)) {
      const tooLong = fault(
        'key.too_long',
        `The key is longer than ${KEY_BYTES_MAX} bytes.`,
        'Check the key column.',
      );
      (problems ??= []).push({ ...tooLong, field: fields[0] ?? null });
      keyReadable = false;
    }
    for (const check of checks) {
      const broken = check(values);
      if (broken) (problems ??= []).push(broken);
    }
    return { values, problems: problems ?? NO_PROBLEMS, keyReadable, evidence: recorder.take() };
  };
}

function columnReaders(
  spec: FeedSpec,
  fields: readonly string[],
  interpretation: Interpretation,
  recorder: EvidenceRecorder,
): ColumnReader[] {
  const columns = new Map(feedColumns(spec));
  const { decimal, dateOrder, timeZone } = spec.feed.file;
  return fields.map((name) => {
    const [field, rules, proved] = [spec.catalog.fields[name], columns.get(name), interpretation[name]];
    if (!field || !rules) throw new Error(`The feed does not fill ${name}`);
    return columnReader(field, rules, {
      key: spec.catalog.key.includes(name),
      decimal: decimal ?? proved?.decimal,
      dateOrder: dateOrder ?? proved?.dateOrder,
      currency: proved?.currency,
      round: rules.round,
      percent: rules.percent,
      timeZone,
      note: recorder.noteFor(name),
    });
  });
}

function withinEncoding({ unstorable }: FeedSpec, readers: ColumnReader[]): ColumnReader[] {
  if (unstorable === undefined) return readers;
  const pattern = new RegExp(unstorable, 'u');
  return readers.map((read) => (cell) => {
    const value = read(cell);
    return typeof value === 'string' ? (unstorableCharacter(value, pattern) ?? value) : value;
  });
}

function keyIsTooLong(values: readonly Value[], keyLength: number): boolean {
  let units = 0;
  for (let at = 0; at < keyLength; at++) units += values[at]?.length ?? 0;
  // A unit of a string takes at most three bytes.
  return units * 3 > KEY_BYTES_MAX && Buffer.byteLength(values.slice(0, keyLength).join('')) > KEY_BYTES_MAX;
}
