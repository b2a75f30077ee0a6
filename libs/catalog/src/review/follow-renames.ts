import type { Queryable } from '@feedwright/database';
import type { Change } from '../change-log/change';
import type { Scope } from '../items/scopes';

// Between an exit and its arrival an entry has a mark before its new identity, which another entry may still have.
const EXIT = `
  WITH exited AS (
    UPDATE feedwright.review_items
    SET identity = chr(1) || ($2::jsonb -> identity ->> 'identity'), wish = jsonb_set(wish, '{key}', $2::jsonb -> identity -> 'key'),
      family = CASE WHEN root = $3 THEN $2::jsonb -> identity ->> 'identity' ELSE family END
    WHERE scope_id = $1 AND $2::jsonb ? identity)
  UPDATE feedwright.review_items SET family = $2::jsonb -> family ->> 'identity'
  WHERE (tenant, root) = ($4, $3) AND $2::jsonb ? family
    AND scope_id IN (SELECT id FROM feedwright.scopes WHERE supplier = $5 AND id <> $1)`;
const MAKE_ROOM = `DELETE FROM feedwright.review_items WHERE scope_id = $1 AND identity = ANY ($2)`;
const ARRIVE = `
  UPDATE feedwright.review_items SET identity = substr(identity, 2)
  WHERE scope_id = $1 AND identity IN (SELECT chr(1) || unnest($2::text[]))`;

/** Keeps renamed items on the review list. */
export async function moveReviewEntries(
  tx: Queryable,
  { id, table, supplier }: Scope,
  changes: readonly Change[],
): Promise<void> {
  const { model, catalog } = table;
  const exits = changes.flatMap(({ key, renamedTo }) =>
    renamedTo
      ? [[model.identityOf(key), { identity: model.identityOf(renamedTo), key: renamedTo }] as const]
      : [],
  );
  const arrivals = changes.flatMap(({ key, renamed }) => (renamed ? model.identityOf(key) : []));
  // All are queued at once, so that those of the next lines come after them.
  await Promise.all([
    exits.length > 0 &&
      tx.run(EXIT, [id, JSON.stringify(Object.fromEntries(exits)), catalog.name, catalog.tenant, supplier]),
    ...(arrivals.length > 0 ? [MAKE_ROOM, ARRIVE].map((sql) => tx.run(sql, [id, arrivals])) : []),
  ]);
}
