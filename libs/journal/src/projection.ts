import { prepared, type Queryable } from '@feedwright/database';
import { dueStep } from './due-step';
import type { ImportState } from './import-state';

const PROJECT = prepared(`
  INSERT INTO feedwright.imports (id, tenant, catalog, supplier, feed, status, due_step, received_at, updated_at, state, arrived_at,
       effective_at, fell_due_at)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
  ON CONFLICT (id) DO UPDATE
  SET (tenant, catalog, supplier, feed, status, due_step, received_at, updated_at, state, arrived_at,
       effective_at, fell_due_at) =
      ($2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`);

export async function project(tx: Queryable, state: ImportState): Promise<void> {
  const { id, tenant, catalog, supplier, feed, status, receivedAt, updatedAt } = state;
  await tx.run(PROJECT, [
    id,
    tenant,
    catalog,
    supplier,
    feed,
    status,
    dueStep(state),
    receivedAt,
    updatedAt,
    state,
    state.arrivedAt,
    state.effectiveAt,
    state.fellDueAt,
  ]);
}
