import { isPublished, readChanges, runsSince, type Change, type Run } from '@feedwright/catalog';
import { offerId } from './offer-index';
import type { Merging } from './open-merge';

/** A cursor in a catalog's change log: each supplier's revision, by the id of its scope. */
export type Revisions = Record<string, number>;

const REVISIONS = `
  SELECT coalesce(jsonb_object_agg(id, revision), '{}') AS revisions FROM feedwright.scopes WHERE catalog_id = $1`;

export const readRevisions = async ({ tx, offers }: Merging): Promise<Revisions> =>
  (await tx.one<{ revisions: Revisions }>(REVISIONS, [offers.catalog.id])).revisions;

/**
 * The offers that have changed since then in a way that the feed can see. Nothing if all must be read: the log has
 * more lines than `linesMax`, or the user's own table has a new supplier, whose rows may be older than the log.
 */
export async function changedOffers(
  merging: Merging,
  since: Revisions,
  linesMax: number,
): Promise<Set<string> | undefined> {
  const { tx, offers, rules } = merging;
  const runs: Run[] = [];
  for (const [scopeId, revision] of Object.entries(await readRevisions(merging))) {
    const seen = since[scopeId] ?? 0;
    if (!(scopeId in since) && offers.definition.table) return undefined;
    if (revision > seen) runs.push(...(await runsSince(tx, Number(scopeId), seen, '0')));
  }
  if (runs.reduce((lines, { firstSeq, endSeq }) => lines + endSeq - firstSeq, 0) > linesMax) return undefined;

  const matters = (change: Change): boolean =>
    change.kind === 'changed' && !change.renamed
      ? change.fields.some(({ field, effect }) => effect === 'written' && rules.fields.includes(field))
      : isPublished(change);
  const changed = new Set<string>();
  for (const run of runs)
    for await (const changes of readChanges(tx, run, run))
      for (const { key } of changes.filter(matters))
        changed.add(offerId(run.scopeId, offers.model.identityOf(key)));
  return changed;
}
