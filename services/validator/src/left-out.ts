import { FILTERED } from '@feedwright/accepted-set';
import { keySources, sourcesOf } from '@feedwright/reading';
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
  const goesByRow = !namesParentApart(children, parents);
  for (let record = 0; record < table.count; record++) {
    const verdict = verdicts.ofParent(table, record);
    if (
      verdict &&
      !isExcluded(record) &&
      (!verdict.isWanted || (goesByRow && verdict.rows.has(children.rowOf(record))))
    )
      fates[record] = LEFT_OUT;
  }
}

/** The child has a row of its own, with a column for its parent. It may then have the same code as that parent. */
function namesParentApart({ part }: Trial, parents: Trial): boolean {
  const { belongsTo } = part.spec.catalog;
  if (belongsTo === undefined || part.layout.each || parents.part.layout.each) return false;
  const ofKey = keySources(parents.part).columns;
  const ofLink = sourcesOf(part, [belongsTo]).columns.filter((column) => column >= 0);
  return ofLink.length > 0 && !ofLink.some((column) => ofKey.includes(column));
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
