import { BAD, GOOD, KEY_HASH, type RecordTable } from '@feedwright/accepted-set';
import { KEY_SEPARATOR, problem } from '@feedwright/contracts';
import { indexHashes } from '@feedwright/runtime';
import { AS_READ, DUPLICATE, OUTRANKED, type Trial } from './trial';

export interface Duplicates {
  /** Every record that shares its key with another, ascending. */
  records: number[];
  firstWithKeyOf(record: number): number;
  lastWithKeyOf(record: number): number;
}

/** Among the records that take part, whether they were parsed or known. */
export function findDuplicates(table: RecordTable, takesPart: (record: number) => boolean): Duplicates {
  const { count } = table;
  // For a key's first record the last one, and for the others the first; plus one, so that 0 is "alone".
  const links = new Int32Array(count);
  let found = false;
  indexHashes(table.column(KEY_HASH), (record, first) => {
    if (!takesPart(record)) return true;
    if (!takesPart(first) || !table.sameKey(first, record)) return false;
    [links[first], links[record], found] = [record + 1, first + 1, true];
    return true;
  });

  const records: number[] = [];
  for (let record = 0; found && record < count; record++) if (links[record]) records.push(record);
  const linked = (record: number): number => (links[record] || record + 1) - 1;
  const firstWithKeyOf = (record: number): number => Math.min(record, linked(record));
  return { records, firstWithKeyOf, lastWithKeyOf: (record) => linked(firstWithKeyOf(record)) };
}

export const keyInMessage = (table: RecordTable, record: number): string =>
  `"${table.identity(record).replaceAll(KEY_SEPARATOR, ', ')}"`;

/** Rejects the records that share a key, or keeps the first or last of them, whether it is good or bad. */
export function chooseAmongDuplicates(trial: Trial, policy: 'reject' | 'first' | 'last'): void {
  const { table, fates, part } = trial;
  const { records, firstWithKeyOf, lastWithKeyOf } = findDuplicates(
    table,
    (record) =>
      fates[record] === AS_READ && (table.standing(record) === GOOD || table.standing(record) === BAD),
  );
  const winner = { reject: () => -1, first: firstWithKeyOf, last: lastWithKeyOf }[policy];
  for (const record of records)
    if (record !== winner(record)) fates[record] = policy === 'reject' ? DUPLICATE : OUTRANKED;

  trial.explain = (record) => {
    const first = firstWithKeyOf(record);
    const row = trial.rowOf(first === record ? lastWithKeyOf(record) : first);
    const where =
      row === trial.rowOf(record) ? 'in this row more than once' : `also in ${trial.rowInWords(row)}`;
    return [
      problem('key.duplicate', `The key ${keyInMessage(table, record)} is ${where}.`, {
        field: part.layout.fields[0] ?? '',
        hint: 'Remove the extra rows, or set onDuplicate to first, last or merge.',
      }),
    ];
  };
}
