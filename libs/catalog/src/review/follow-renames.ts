import { isDeepStrictEqual } from 'node:util';
import type { Queryable, Session } from '@feedwright/database';
import { findFollowers } from '../applying/followers';
import { afterRenames } from '../items/following';
import { readScope, type Scope } from '../items/scopes';
import type { Wish } from './review-list';

const ANY_ENTRY = 'SELECT FROM feedwright.review_items WHERE tenant = $1 LIMIT 1';
const OF_SCOPE = `
  SELECT to_jsonb(r) AS entry FROM feedwright.review_items r WHERE (tenant, scope_id) = ($1, $2) FOR UPDATE`;
const ENTRIES = 'jsonb_populate_recordset(NULL::feedwright.review_items, $1)';
const DELETE = `
  DELETE FROM feedwright.review_items
  WHERE (tenant, feed, scope_id, identity) IN (SELECT tenant, feed, scope_id, identity FROM ${ENTRIES})`;
const INSERT = `INSERT INTO feedwright.review_items SELECT * FROM ${ENTRIES} ON CONFLICT DO NOTHING`;
const RENAME_FAMILIES = `
  UPDATE feedwright.review_items SET family = $4::jsonb ->> family
  WHERE (tenant, root) = ($1, $2) AND $4::jsonb ? family
    AND scope_id IN (SELECT id FROM feedwright.scopes WHERE supplier = $3)`;

/**
 * Makes the review list speak of renamed items by their new keys, which `moves` has by the old identity. That includes
 * the children that wait to be added: under the old key they would go to whichever item gets it next.
 */
export async function renameOnReviewList(
  tx: Session,
  scope: Scope,
  moves: ReadonlyMap<string, string[]>,
): Promise<void> {
  const { model, catalog } = scope.table;
  if (moves.size === 0 || !(await tx.first(ANY_ENTRY, [catalog.tenant]))) return;
  const identities = new Map(Array.from(moves, ([identity, key]) => [identity, model.identityOf(key)]));
  const taken = new Set(identities.values());
  await rewriteEntries(tx, scope, (wish, identity) => {
    const key = moves.get(identity);
    // A new item that waits under a key cannot be added once another has it.
    return key ? { ...wish, key } : taken.has(identity) ? undefined : wish;
  });
  await renameFamilies(tx, scope, identities);

  const keys = new Map(Array.from(moves, ([identity, [key = '']]) => [identity, key]));
  for (const follower of await findFollowers(tx, scope, keys, (table, supplier) =>
    readScope(tx, table, supplier),
  )) {
    const { definition } = follower.scope.table;
    const moved = await rewriteEntries(tx, follower.scope, (wish) =>
      afterRenames(definition, wish, follower.newKeys, follower.fields),
    );
    await renameFamilies(tx, follower.scope, moved);
  }
}

/** Gives the identities that have changed. They are deleted first, since two may swap. */
async function rewriteEntries(
  tx: Queryable,
  { id, table }: Scope,
  rewrite: (wish: Wish, identity: string) => Wish | undefined,
): Promise<Map<string, string>> {
  type Entry = { identity: string; wish: Wish };
  const [before, after]: [Entry[], Entry[]] = [[], []];
  const moved = new Map<string, string>();
  for (const { entry } of await tx.rows<{ entry: Entry }>(OF_SCOPE, [table.catalog.tenant, id])) {
    const wish = rewrite(entry.wish, entry.identity);
    if (isDeepStrictEqual(wish, entry.wish)) continue;
    before.push(entry);
    if (!wish) continue;
    const identity = table.model.identityOf(wish.key);
    after.push({ ...entry, identity, wish });
    if (identity !== entry.identity) moved.set(entry.identity, identity);
  }
  if (before.length > 0) await tx.run(DELETE, [JSON.stringify(before)]);
  if (after.length > 0) await tx.run(INSERT, [JSON.stringify(after)]);
  return moved;
}

async function renameFamilies(
  tx: Queryable,
  { table: { catalog }, supplier }: Scope,
  identities: ReadonlyMap<string, string>,
): Promise<void> {
  const names = JSON.stringify(Object.fromEntries(identities));
  if (identities.size > 0) await tx.run(RENAME_FAMILIES, [catalog.tenant, catalog.name, supplier, names]);
}
