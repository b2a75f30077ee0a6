import { FILTERED } from '@feedwright/accepted-set';
import { ItemMap } from './item-map';
import { AS_READ, LEFT_OUT, type Trial } from './trial';

/** What `where` says about one item. */
interface Verdict {
  rows: Set<number>;
  /** Another of its rows is wanted. */
  isWanted: boolean;
}

/** Leaves out the children of what `where` left out, whatever is wrong with them: all of an item's, or those in one row. */
export function leaveOutWithParents(children: Trial, parents: Trial): void {
  const { table, fates } = children;
  const verdicts = verdictsOn(parents);
  if (verdicts.entries.size === 0) return;
  const isExcluded = table.marked('excluded');
  for (let record = 0; record < table.count; record++) {
    const verdict = verdicts.ofParent(table, record);
    if (verdict && !isExcluded(record) && (!verdict.isWanted || verdict.rows.has(children.rowOf(record))))
      fates[record] = LEFT_OUT;
  }
}

function verdictsOn(trial: Trial): ItemMap<Verdict> {
  const { table, fates } = trial;
  const isLeftOut = (record: number): boolean =>
    fates[record] === LEFT_OUT || (fates[record] === AS_READ && table.standing(record) === FILTERED);
  const verdicts = new ItemMap<Verdict>();
  for (let record = 0; record < table.count; record++) {
    if (!isLeftOut(record)) continue;
    const verdict = verdicts.ofRecord(table, record);
    if (verdict) verdict.rows.add(trial.rowOf(record));
    else verdicts.set(table.identity(record), { rows: new Set([trial.rowOf(record)]), isWanted: false });
  }
  for (let record = 0; verdicts.entries.size > 0 && record < table.count; record++) {
    const verdict = isLeftOut(record) ? undefined : verdicts.ofRecord(table, record);
    if (verdict) verdict.isWanted = true;
  }
  return verdicts;
}
