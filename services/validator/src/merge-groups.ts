import { FILTERED, GOOD } from '@feedwright/accepted-set';
import { findDuplicates } from './duplicates';
import { AS_READ, LEFT_OUT, MERGED, type Trial } from './trial';

/* What the records with one key have among them. */
const HAS_BAD = 1;
const HAS_EXCLUDED = 2;
/** One that `where` left out for what it says. A row with nothing but the key says nothing. */
const HAS_FILTERED = 4;
const HAS_VALUES = 8;
const HAS_OTHER_VALUES = 16;

/** Records whose values must be read to know their item. */
export interface OpenGroup {
  /** Ascending. The first stands for the item. */
  records: number[];
  /** A person has left out one of its rows. */
  isCut: boolean;
}

/**
 * Lets one record stand for all that have its key. Nearly always their digests and marks say enough: the others
 * repeat it, or have nothing but the key. The groups for which they do not are returned.
 */
export function groupByKey({ table, fates }: Trial): OpenGroup[] {
  const [isBare, isIncomplete, isExcluded] = [
    table.marked('bare'),
    table.marked('incomplete'),
    table.marked('excluded'),
  ];
  const takesPart = (record: number): boolean => fates[record] === AS_READ && table.hasAnyKey(record);
  const { firstWithKeyOf } = findDuplicates(table, takesPart);

  // Both go by the group's first record. The leader is its first good one with values, or else its first good one.
  const facts = new Uint8Array(table.count);
  const leaders = new Int32Array(table.count).fill(-1);
  for (let record = 0; record < table.count; record++) {
    if (!takesPart(record)) continue;
    const group = firstWithKeyOf(record);
    const standing = table.standing(record);
    const leader = leaders[group] ?? -1;
    let has = facts[group] ?? 0;
    if (standing === FILTERED) has |= isBare(record) ? 0 : HAS_FILTERED;
    else if (standing !== GOOD) has |= isExcluded(record) ? HAS_EXCLUDED : HAS_BAD;
    else if (isBare(record)) leaders[group] = leader < 0 ? record : leader;
    else if (has & HAS_VALUES) has |= table.sameDigest(record, leader, table) ? 0 : HAS_OTHER_VALUES;
    else [leaders[group], has] = [record, has | HAS_VALUES];
    facts[group] = has;
  }

  const open = new Map<number, OpenGroup>();
  for (let record = 0; record < table.count; record++) {
    const standing = table.standing(record);
    if (!takesPart(record) || (standing !== GOOD && !(standing === FILTERED && isBare(record)))) continue;
    const group = firstWithKeyOf(record);
    const has = facts[group] ?? 0;
    const leader = leaders[group] ?? -1;
    // The row that was rejected or excluded stands for the item, and withholds it.
    if (has & HAS_BAD || (has & HAS_EXCLUDED && !(has & HAS_VALUES))) fates[record] = MERGED;
    else if (!(has & HAS_VALUES) && (has & HAS_FILTERED || leader < 0)) {
      if (standing === GOOD) fates[record] = LEFT_OUT;
    } else if (record !== leader) {
      fates[record] = MERGED;
      if (has & HAS_OTHER_VALUES && !isBare(record) && !table.sameDigest(record, leader, table))
        open.get(leader)?.records.push(record);
    } else if (has & HAS_OTHER_VALUES || isIncomplete(record))
      open.set(leader, { records: [leader], isCut: (has & HAS_EXCLUDED) !== 0 });
  }
  return [...open.values()];
}
