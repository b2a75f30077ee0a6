import { appliedFilesFrom, loadParts, type AppliedFile, type Plan } from '@feedwright/catalog';
import type { PlanContext } from '../proposal';

const setsAside = ({ details }: Plan): boolean => details.groups.setAside > 0;

const writes = ({ counts, details: { groups } }: Plan): boolean =>
  counts.changed + groups.added + groups.reactivated + groups.renamed + groups.missing + groups.shadowed > 0;

/**
 * The earlier file with the same content, unless the files since differ from it only in items that were set aside.
 * A supplier who takes back two odd prices sends the day before's file again, and that is no stale copy.
 */
export async function unlessOnlySetAsideSince(
  { tx, scope }: PlanContext,
  twin: AppliedFile | undefined,
  last: AppliedFile | undefined,
): Promise<AppliedFile | undefined> {
  if (!twin || twin.importId === last?.importId) return twin;
  let anySetAside = false;
  for (const { feed, importId, planId } of await appliedFilesFrom(tx, scope.id, twin.asOf.toISOString())) {
    if (feed !== twin.feed) continue;
    const parts = await loadParts(tx, planId);
    anySetAside ||= parts.some(setsAside);
    if (importId === twin.importId) break;
    if (parts.some(writes)) return twin;
  }
  return anySetAside ? undefined : twin;
}
