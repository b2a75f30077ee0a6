import { ASIDE, FILTERED, indexRecords, KEY_HASH, type RecordTable } from '@feedwright/accepted-set';

export interface Duplicates {
  /** Every record that shares its key with another, ascending. */
  records: number[];
  firstWithKeyOf(record: number): number;
  lastWithKeyOf(record: number): number;
}

/** Looks at all records, whether they were parsed or known, good or bad. */
export function findDuplicates(table: RecordTable): Duplicates {
  const { count } = table;
  // For a key's first record the last one, and for the others the first; plus one, so that 0 is "alone".
  const links = new Int32Array(count);
  let found = false;
  const takesNoPart = (record: number): boolean =>
    table.standing(record) === ASIDE || table.standing(record) === FILTERED;
  indexRecords(table, KEY_HASH, (record, first) => {
    if (takesNoPart(record)) return true;
    if (takesNoPart(first) || !table.sameKey(first, record)) return false;
    [links[first], links[record], found] = [record + 1, first + 1, true];
    return true;
  });

  const records: number[] = [];
  for (let record = 0; found && record < count; record++) if (links[record]) records.push(record);
  const linked = (record: number): number => (links[record] ?? 0) - 1;
  const firstWithKeyOf = (record: number): number => Math.min(record, linked(record));
  return { records, firstWithKeyOf, lastWithKeyOf: (record) => linked(firstWithKeyOf(record)) };
}
