import { HashIndex } from '../store/hash-index';
import { ASIDE, KEY_HASH, type RecordTable } from '../store/record-table';

export interface Duplicates {
  /** Every record that shares its key with another, ascending. */
  records: number[];
  firstWithKeyOf(record: number): number;
  lastWithKeyOf(record: number): number;
}

/** Looks at all records, whether they were parsed or known, good or bad. */
export function findDuplicates(table: RecordTable): Duplicates {
  const { count } = table;
  const index = new HashIndex(count);
  // For a key's first record the last one, and for the others the first; plus one, so that 0 is "alone".
  const links = new Int32Array(count);
  let found = false;
  for (let record = 0; record < count; record++) {
    if (table.standing(record) === ASIDE) continue;
    const hash = table.word(record, KEY_HASH);
    let first = index.first(hash);
    while (first >= 0 && !(table.word(first, KEY_HASH) === hash && table.sameKey(first, record)))
      first = index.next();
    if (first < 0) index.add(record);
    else [links[first], links[record], found] = [record + 1, first + 1, true];
  }

  const records: number[] = [];
  for (let record = 0; found && record < count; record++) if (links[record]) records.push(record);
  const linked = (record: number): number => (links[record] ?? 0) - 1;
  const firstWithKeyOf = (record: number): number => Math.min(record, linked(record));
  return { records, firstWithKeyOf, lastWithKeyOf: (record) => linked(firstWithKeyOf(record)) };
}
