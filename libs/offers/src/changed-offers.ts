import {
  isPublished,
  readChanges,
  readScope,
  runsSince,
  type Change,
  type Run,
  type Scope,
} from '@feedwright/catalog';
import { offerId } from './offer-index';
import type { Merging } from './open-merge';
import { ancestorsOf, descendantsOf } from './parents';
import { readOfferScopes } from './read-offers';

/** A cursor in a catalog's change log: each supplier's revision, by the id of its scope. */
export type Revisions = Record<string, number>;

/** Those of the offers, and of the catalogs that they belong to. */
async function followedScopes(merging: Merging): Promise<Scope[]> {
  const scopes: Scope[] = [];
  for (const table of [merging.offers, ...ancestorsOf(merging.offers)])
    scopes.push(...(await readOfferScopes(merging, table)));
  return scopes;
}

export const readRevisions = async (merging: Merging): Promise<Revisions> =>
  Object.fromEntries((await followedScopes(merging)).map(({ id, revision }) => [id, revision]));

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
  const moved = new Map<Scope, Run[]>();
  for (const scope of await followedScopes(merging)) {
    const seen = since[scope.id] ?? 0;
    if (!(scope.id in since) && offers.definition.table) return undefined;
    if (scope.revision > seen) moved.set(scope, await runsSince(tx, scope.id, seen, '0'));
  }
  const lines = [...moved.values()].flat().reduce((sum, { firstSeq, endSeq }) => sum + endSeq - firstSeq, 0);
  if (lines > linesMax) return undefined;

  const changed = new Set<string>();
  for (const [own, runs] of moved) {
    const { table } = own;
    const read = [...(table === offers ? rules.fields : []), table.definition.belongsTo];
    const matters = (change: Change): boolean =>
      change.kind === 'changed' && !change.renamed
        ? change.fields.some(({ field, effect }) => effect === 'written' && read.includes(field))
        : isPublished(change);
    const identities: string[] = [];
    for (const run of runs)
      for await (const changes of readChanges(tx, run, run))
        for (const { key } of changes.filter(matters)) identities.push(table.model.identityOf(key));
    const scope = table === offers ? own : await readScope(tx, offers, own.supplier);
    for (const identity of await descendantsOf(tx, scope, table, identities))
      changed.add(offerId(scope.id, identity));
  }
  return changed;
}
