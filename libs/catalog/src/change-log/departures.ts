import type { Queryable } from '@feedwright/database';
import { ACTIVE } from './change';
import type { Changeset } from './changesets';
import { byTableTag } from './chunk-draft';

const TAGGED = `SELECT DISTINCT changeset_id FROM feedwright.change_chunks WHERE changeset_id = ANY ($1) AND tags && $2`;

/** Those of many plans that left an item other than their file has it: rejected, skipped, or altered by the table. */
export async function withDepartures(
  db: Queryable,
  plans: readonly Changeset[],
  fields: readonly string[],
): Promise<Changeset[]> {
  const byId = new Map(plans.map((plan) => [plan.id, plan]));
  const tags = ['rejected', 'skipped', 'setAside', ...[...fields, ACTIVE].map(byTableTag)];
  const found = await db.tuples<[string]>(TAGGED, [[...byId.keys()], tags]);
  return found.flatMap(([id]) => byId.get(id) ?? []);
}
