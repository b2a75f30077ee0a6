import { ASIDE, BAD, FILTERED } from '@feedwright/accepted-set';
import { problem, type Problem } from '@feedwright/contracts';
import { ItemMap } from './item-map';
import {
  AS_READ,
  DUPLICATE,
  LEFT_OUT,
  MERGED,
  UNMERGEABLE,
  WITH_EXCLUDED_FAMILY,
  WITH_REJECTED_FAMILY,
  type Trial,
} from './trial';

/** The row that brings a family down. */
interface Cause {
  row: number;
  isExcluded: boolean;
}

/** A rejection is the one to report. */
const graver = (known: Cause | undefined, other: Cause): Cause =>
  known && (!known.isExcluded || other.isExcluded) ? known : other;

/**
 * Drops all records of a rejected or excluded row, and then their families: up to the topmost parent, and down again
 * to every child. Returns a problem for each row that a rejection takes with it, in the order of the rows.
 */
export function dropFamilies(trials: readonly Trial[]): Problem[] {
  const merges = ({ part }: Trial): boolean => part.spec.feed.onDuplicate === 'merge';
  if (trials.length === 1 && !trials.some((trial) => trial.part.layout.each || merges(trial))) return [];
  const rows = faultyRows(trials);
  if (rows.size === 0) return [];

  const levels = trials.map((trial) => {
    const { parent, hasChildren, place } = trial.part;
    const inFamily = parent >= 0 || hasChildren;
    // An item of no family that many rows name, such as a brand, does not fall with one of them.
    const goesByRow = inFamily || place === 0 || !merges(trial);
    return { trial, inFamily, goesByRow, fallen: new ItemMap<Cause>() };
  });
  const bringDown = (fallen: ItemMap<Cause> | undefined, identity: string, cause: Cause): void =>
    fallen?.set(identity, graver(fallen.entries.get(identity), cause));

  for (const { trial, inFamily, goesByRow, fallen } of levels.toReversed()) {
    const { table, part } = trial;
    const isExcluded = table.marked('excluded');
    for (let record = 0; goesByRow && record < table.count; record++) {
      const cause = rows.get(trial.rowOf(record)) ?? fallen.ofRecord(table, record);
      if (!cause || !isWanted(trial, record)) continue;
      if (inFamily || (merges(trial) && !isExcluded(record)))
        bringDown(fallen, table.identity(record), cause);
      if (part.parent >= 0) bringDown(levels[part.parent]?.fallen, table.parentIdentity(record), cause);
    }
  }

  const problems = new Map<number, Problem>();
  for (const { trial, goesByRow, fallen } of levels) {
    const { table, part, fates } = trial;
    const parents = levels[part.parent]?.fallen;
    const unlisted = new Set(fallen.entries.keys());
    for (let record = 0; goesByRow && record < table.count; record++) {
      const row = trial.rowOf(record);
      const cause = parents?.ofParent(table, record) ?? fallen.ofRecord(table, record) ?? rows.get(row);
      if (!cause || !isWanted(trial, record)) continue;
      if (trial.isAccepted(record) || fates[record] === MERGED)
        fates[record] = cause.isExcluded ? WITH_EXCLUDED_FAMILY : WITH_REJECTED_FAMILY;
      if (!cause.isExcluded && !rows.has(row))
        problems.set(row, skippedWith(trial.rowInWords(cause.row), trial.placeOf(record)));
      if (!part.hasChildren) continue;
      bringDown(fallen, table.identity(record), cause);
      unlisted.delete(table.identity(record));
    }
    if (part.hasChildren) trial.withheld = [...unlisted];
  }
  return [...problems].sort(([a], [b]) => a - b).map(([, found]) => found);
}

/** `where` has not left it out. */
const isWanted = ({ table, fates }: Trial, record: number): boolean =>
  fates[record] !== LEFT_OUT && (fates[record] !== AS_READ || table.standing(record) !== FILTERED);

function faultyRows(trials: readonly Trial[]): Map<number, Cause> {
  const rows = new Map<number, Cause>();
  for (const trial of trials) {
    const { table, fates } = trial;
    const isExcluded = table.marked('excluded');
    for (let record = 0; record < table.count; record++) {
      const [fate, standing] = [fates[record], table.standing(record)];
      const isUnusable = fate === AS_READ && (standing === BAD || standing === ASIDE);
      if (!isUnusable && fate !== DUPLICATE && fate !== UNMERGEABLE) continue;
      const row = trial.rowOf(record);
      rows.set(row, graver(rows.get(row), { row, isExcluded: isExcluded(record) }));
    }
  }
  return rows;
}

const skippedWith = (other: string, place: Pick<Problem, 'row' | 'line'>): Problem =>
  problem(
    'row.family',
    `The row is skipped with ${other}, which is invalid and belongs to the same item.`,
    place,
  );
