import type { Queryable } from '@feedwright/database';

const UNDOS = `
  SELECT id, state->'source'->>'of' AS "of" FROM feedwright.imports
  WHERE tenant = $1 AND supplier = $2 AND state->'source'->>'kind' = 'undo'
    AND (state #>> '{batches,committedRows}')::int > 0
  ORDER BY received_at DESC`;

/** The ids of the supplier's imports that an undo has reversed. */
export async function undoneImports(db: Queryable, tenant: string, supplier: string): Promise<string[]> {
  const undone = new Set<string>();
  // Newest first, since an undo that was itself undone does not count.
  for (const { id, of } of await db.rows<{ id: string; of: string }>(UNDOS, [tenant, supplier]))
    if (!undone.has(id)) undone.add(of);
  return [...undone];
}
