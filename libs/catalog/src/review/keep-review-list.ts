import type { ImportSource } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { readChanges, type Plan } from '../change-log/changesets';
import type { Scope } from '../items/scopes';
import type { Wish } from './review-list';

const OF_PART = '(tenant, feed, scope_id) = ($1, $2, $3)';
// IS TRUE makes PostgreSQL hash the list. As a join, which it expects to be small, each entry would search all of it.
const SETTLED = `(identity IN (
  SELECT unnest(identities) FROM feedwright.plan_lists WHERE (changeset_id, name) = ($4, 'settled'))) IS TRUE`;
const DROP_SETTLED = `DELETE FROM feedwright.review_items WHERE ${OF_PART} AND ${SETTLED}`;
const ACCEPT = `UPDATE feedwright.review_items SET status = 'accepted', accepted_by = $5 WHERE ${OF_PART} AND ${SETTLED}`;

const HAS_NEW_CAUSE = `EXISTS (
  SELECT FROM jsonb_array_elements(excluded.wish->'fields') AS wanted
  WHERE excluded.wish->'causes' ? (wanted->>'field') AND NOT r.wish->'fields' @> jsonb_build_array(wanted - 'old'))`;
// A person may have dismissed the item after the plan was made.
const STATUS = `CASE WHEN r.status = 'dismissed' AND NOT ${HAS_NEW_CAUSE} THEN r.status ELSE excluded.status END`;
const GOES_ON = `r.status = ${STATUS}`;
const SAVE = `
  INSERT INTO feedwright.review_items AS r (tenant, feed, scope_id, identity, root, family, status, wish, first_import_id, import_id)
  SELECT $1, $2, $3, identity, $4, family, status, wish, $5, $5
  FROM jsonb_to_recordset($6) AS entries (identity text, family text, status text, wish jsonb)
  ON CONFLICT (tenant, feed, scope_id, identity) DO UPDATE
  SET (root, family, wish, import_id, accepted_by) = (excluded.root, excluded.family, excluded.wish, $5, NULL),
    status = ${STATUS},
    since = CASE WHEN ${GOES_ON} THEN r.since ELSE now() END,
    first_import_id = CASE WHEN ${GOES_ON} AND r.wish = excluded.wish THEN r.first_import_id ELSE $5 END`;

/** A list that grows at once is read before autovacuum has seen it, with plans that suit only a short one. */
const ANALYZE = 'ANALYZE (SKIP_LOCKED) feedwright.review_items (tenant, feed, scope_id, status, root)';
const ANALYZE_ITEMS_MIN = 1_000;

const UNDO = `
  WITH dropped AS (
    DELETE FROM feedwright.review_items WHERE (tenant, scope_id, first_import_id, import_id) = ($1, $2, $3, $3))
  UPDATE feedwright.review_items SET status = 'waiting', accepted_by = NULL
  WHERE (tenant, scope_id, accepted_by) = ($1, $2, $3)`;

/**
 * Brings the review list in line with a part that has just been applied, in the same transaction. A file adds what it
 * set aside and drops what came right. An undo drops what only the undone file wanted, and brings back what was accepted.
 */
export async function keepReviewList(
  tx: Queryable,
  { table }: Scope,
  plan: Plan,
  source: ImportSource,
): Promise<void> {
  const { tenant } = table.catalog;
  const { id, scopeId, importId } = plan;
  if (source.kind === 'undo') await tx.run(UNDO, [tenant, scopeId, source.of]);
  if (source.kind === 'override' && source.reviewOf)
    await tx.run(ACCEPT, [tenant, source.reviewOf, scopeId, id, importId]);
  if (source.kind !== 'file') return;

  await tx.run(DROP_SETTLED, [tenant, source.feed, scopeId, id]);
  if (plan.details.groups.setAside === 0) return;
  for await (const changes of readChanges(tx, plan, { anyTag: ['setAside'] })) {
    const entries = changes.flatMap(({ key, fields, aside }) => {
      if (!aside) return [];
      const identity = table.model.identityOf(key);
      const { family = identity, dismissed, ...why } = aside;
      const unwritten = fields.filter(({ effect, newer }) => !newer && ['skipped', 'kept'].includes(effect));
      const wish: Wish = { key, fields: unwritten, ...why };
      return { identity, family, wish, status: dismissed ? 'dismissed' : 'waiting' };
    });
    const root = plan.root ?? plan.catalog;
    await tx.run(SAVE, [tenant, source.feed, scopeId, root, importId, JSON.stringify(entries)]);
  }
  if (plan.details.groups.setAside >= ANALYZE_ITEMS_MIN) await tx.run(ANALYZE);
}
