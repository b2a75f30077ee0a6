import { Refusal } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';

export interface Claim {
  tenant: string;
  /** A key belongs to what it was sent to: one feed's uploads, or one import's approvals. */
  scope: string;
  key: string | undefined;
  /** What must be the same for a request to count as a repeat. */
  content: unknown;
  importId: string;
}

// A twin that is still in flight holds the row, so this waits for its outcome.
const CLAIM = `
  INSERT INTO feedwright.idempotency_keys (tenant, scope, key, content, import_id) VALUES ($1, $2, $3, $4, $5)
  ON CONFLICT DO NOTHING`;
const EARLIER = `
  SELECT content, import_id AS "importId" FROM feedwright.idempotency_keys
  WHERE tenant = $1 AND scope = $2 AND key = $3`;

export async function importOfKey(
  db: Queryable,
  { tenant, scope, key }: Pick<Claim, 'tenant' | 'scope' | 'key'>,
): Promise<string | undefined> {
  return key && (await db.first<{ importId: string }>(EARLIER, [tenant, scope, key]))?.importId;
}

/** Gives the import of the earlier request that this one repeats. Call it in the action's transaction. */
export async function claimKey(
  tx: Queryable,
  { tenant, scope, key, content, importId }: Claim,
): Promise<string | undefined> {
  if (key === undefined) return undefined;
  const text = JSON.stringify(content);
  if ((await tx.run(CLAIM, [tenant, scope, key, text, importId])) === 1) return undefined;
  const earlier = await tx.one<{ content: string; importId: string }>(EARLIER, [tenant, scope, key]);
  if (earlier.content === text) return earlier.importId;
  throw new Refusal(
    'idempotency.conflict',
    `This idempotency key was used with other content, for import ${earlier.importId}. Use a new key.`,
  );
}

const MOVE = `
  UPDATE feedwright.idempotency_keys SET scope = split_part(scope, ' ', 1) || ' ' || $3
  WHERE tenant = $1 AND scope IN ('feed ' || $2, 'fetch ' || $2)`;

/** So that a request which is repeated under a feed's new name still finds its import. */
export async function moveKeys(db: Queryable, tenant: string, from: string, to: string): Promise<void> {
  await db.run(MOVE, [tenant, from, to]);
}
