import type { HoldName } from '@feedwright/contracts';
import { textArray, type Queryable } from '@feedwright/database';

/** The items of each hold, and those that applying the plan takes off the review list. */
export type PlanListName = HoldName | 'settled';

const SAVE = 'INSERT INTO feedwright.plan_lists (changeset_id, name, identities) VALUES ($1, $2, $3)';
const READ = 'SELECT unnest(identities) FROM feedwright.plan_lists WHERE (changeset_id, name) = ($1, $2)';

export async function savePlanList(
  tx: Queryable,
  planId: string,
  name: PlanListName,
  identities: string[],
): Promise<void> {
  if (identities.length > 0) await tx.run(SAVE, [planId, name, textArray(identities)]);
}

export async function readPlanList(db: Queryable, planId: string, name: PlanListName): Promise<Set<string>> {
  return new Set((await db.tuples<[string]>(READ, [planId, name])).flat());
}
