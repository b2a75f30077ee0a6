// SQL on a row of `imports`. An undo or a repair is an import of its own, and leaves the first one's status alone.

export const UNDONE_BY = `feedwright.follow_up_of(imports.id, 'undo')`;

/** A repair does not answer for differences that were found after it. */
export const REPAIRED_BY = `
  CASE WHEN imports.status = 'mismatched' THEN feedwright.follow_up_of(imports.id, 'repair', imports.updated_at) END`;

/** Whatever went wrong with it has been put right. */
export const IS_PUT_RIGHT = `
  (imports.status IN ('partial', 'unresolved', 'mismatched') AND coalesce(${UNDONE_BY}, ${REPAIRED_BY}) IS NOT NULL)`;

/** An array of the ids of the undos and repairs of a feed's imports, of its accepted items, and of theirs in turn. */
export const followUpsOfFeed = (tenant: string, feed: string): string => `ARRAY(
  WITH RECURSIVE found (id) AS (
    SELECT later.id FROM feedwright.imports later
    WHERE later.tenant = ${tenant} AND later.state #>> '{source,of}' IS NOT NULL
      AND (SELECT feed FROM feedwright.imports WHERE id = (later.state #>> '{source,of}')::uuid) = ${feed}
    UNION ALL
    SELECT id FROM feedwright.imports WHERE tenant = ${tenant} AND state #>> '{source,reviewOf}' = ${feed}
    UNION ALL
    SELECT later.id FROM found JOIN feedwright.imports later ON later.state #>> '{source,of}' = found.id::text
  ) SELECT id FROM found)`;
