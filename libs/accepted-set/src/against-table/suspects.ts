import { identitiesWithNotes, scanActiveRows, type RowScan } from '@feedwright/catalog';
import { decodeLine } from '@feedwright/contracts';
import type { AcceptedSet } from '../accepted-set';
import type { StoredSide } from './pairs';

/** Everything that may differ between a file and the table. All the rest is known to be equal, and active. */
export interface Suspects {
  /** Ascending indexes of records. */
  records: Uint32Array;
  /** Items that may be active though the file does not accept them, sorted. Only for a snapshot. */
  absent: string[];
}

/** Looking up one item costs about as much as scanning this many rows. */
export const ROWS_PER_LOOKUP = 6;

/** Fewer are read before a second connection has started. */
const HALVED_ROWS_MIN = 20_000;

export const allRecords = ({ counts }: AcceptedSet): Uint32Array =>
  new Uint32Array(counts.accepted).map((_, index) => index);

/** A slice of a string keeps the whole line alive; a copy does not. */
const detached = (text: string): string => (text.length < 13 ? text : Buffer.from(text).toString());

/** Reads the table itself: every active row of the supplier, or for a small partial file just its items. */
export async function suspectsInTable(
  { tx, scope, helper }: StoredSide & Pick<RowScan, 'helper'>,
  set: AcceptedSet,
): Promise<Suspects> {
  if (
    set.spec.feed.mode === 'partial' &&
    set.counts.accepted * ROWS_PER_LOOKUP < scope.table.shape.estimatedRows
  ) {
    return { records: allRecords(set), absent: [] };
  }
  const suspect = new Uint8Array(set.counts.accepted).fill(1);
  const unmatched: string[] = [];
  function visit(lines: Buffer): void {
    const { indexes, starts } = set.indexesOfLines(lines);
    indexes.forEach((index, line) => {
      if (index >= 0) return void (suspect[index] = 0);
      const values = decodeLine(lines.toString('utf8', starts[line], (starts[line + 1] ?? 0) - 1));
      unmatched.push(detached(scope.table.model.identityOf(values)));
    });
  }
  const fillsTable = set.counts.accepted >= Math.max(HALVED_ROWS_MIN, scope.table.shape.estimatedRows / 2);
  await scanActiveRows(tx, scope, { fields: set.fields, visit, helper: fillsTable ? helper : undefined });
  // A row that equals its record may still hide another value, or have been counted as absent.
  return collectSuspects(set, suspect, [unmatched, await identitiesWithNotes(tx, scope)]);
}

/** `gone` are known not to be in the set, and asking it costs a pass over its keys. */
export async function collectSuspects(
  set: AcceptedSet,
  suspect: Uint8Array,
  lists: Iterable<string>[],
  gone: string[] = [],
): Promise<Suspects> {
  const named = new Set(lists.flatMap((identities) => [...identities]));
  const indexes = await set.indexesOf(named);
  for (const index of indexes.values()) suspect[index] = 1;
  const absent = new Set([...gone, ...[...named].filter((identity) => !indexes.has(identity))]);
  const records = new Uint32Array(suspect.length);
  let count = 0;
  for (let index = suspect.indexOf(1); index >= 0; index = suspect.indexOf(1, index + 1))
    records[count++] = index;
  set.expect(records.subarray(0, count));
  return {
    records: records.subarray(0, count),
    absent: set.spec.feed.mode === 'snapshot' ? [...absent].sort() : [],
  };
}
