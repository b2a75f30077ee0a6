/** SQL on a row of `imports`: true for a file of a partial feed. */
export const IS_PARTIAL = `EXISTS (
  SELECT FROM feedwright.feeds WHERE (tenant, name) = (imports.tenant, imports.feed) AND definition->>'mode' = 'partial')`;

/** SQL on a row of `imports`: true if its feed is paused. */
export const IS_PAUSED = `EXISTS (
  SELECT FROM feedwright.feeds WHERE (tenant, name) = (imports.tenant, imports.feed) AND definition->>'enabled' = 'false')`;

/** SQL on a row of `imports`: true while it waits for its effective time. */
export const IS_EARLY = `(imports.effective_at IS NOT NULL AND imports.fell_due_at IS NULL)`;

// Sending a file again is how one applies what was only previewed. The differ then supersedes the waiting plan.
const IS_REPEATED = `
  earlier.status = 'planned' AND earlier.state #> '{source,sha256}' = imports.state #> '{source,sha256}'
  AND earlier.state #> '{source,corrections}' IS NULL`;

// Nothing builds on a file that looks out of date. If it is confirmed, it leaves the values that later ones gave.
const LOOKS_OLDER = `earlier.status = 'planned' AND earlier.state #> '{plan,holds}' ? 'older-file'`;

/**
 * SQL on a row of `imports`: the first import that it waits for, with its `id` and `status`, or null.
 *
 * A partial file builds on the ones before it. It is read at once, but planned only when each of them is applied or
 * has ended otherwise. A plan made sooner could refuse a row for an item that an earlier file is about to add.
 *
 * A file with an effective time counts as arriving then, so it holds up nothing before. From then on it also goes ahead
 * of later snapshots, which after an outage would otherwise race it and leave it held as an older file.
 */
export const WAITS_FOR = `
  CASE WHEN imports.status = 'validated' AND NOT ${IS_EARLY} THEN (
    SELECT json_build_object('id', id, 'status', status) FROM feedwright.imports earlier
    WHERE (tenant, feed) = (imports.tenant, imports.feed)
      AND status IN ('received', 'parsed', 'validated', 'planned', 'scheduled', 'approved', 'applying')
      AND (arrived_at, received_at, id) < (imports.arrived_at, imports.received_at, imports.id)
      AND (effective_at IS NOT NULL AND status <> 'planned' OR ${IS_PARTIAL})
      AND NOT (${IS_REPEATED}) AND NOT (${LOOKS_OLDER})
    ORDER BY arrived_at, received_at, id LIMIT 1) END`;

/** SQL on a row of `imports`: true unless it waits for another. */
export const HAS_TURN = `(${WAITS_FOR}) IS NULL`;
