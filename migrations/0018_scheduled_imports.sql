-- An import that waits for its effective time has no fell_due_at yet.
ALTER TABLE feedwright.imports ADD COLUMN effective_at timestamptz, ADD COLUMN fell_due_at timestamptz;
CREATE INDEX imports_with_effective_time ON feedwright.imports (effective_at)
  WHERE effective_at IS NOT NULL
    AND status IN ('received', 'parsed', 'validated', 'planned', 'scheduled', 'approved', 'applying');

DROP INDEX feedwright.imports_under_way;
CREATE INDEX imports_under_way ON feedwright.imports (tenant, feed, arrived_at, received_at, id)
  WHERE status IN ('received', 'parsed', 'validated', 'planned', 'scheduled', 'approved', 'applying');

-- In a feed's health, a scheduled import counts from when it fell due.
DROP INDEX feedwright.imports_succeeded;
CREATE INDEX imports_succeeded ON feedwright.imports (tenant, feed, coalesce(fell_due_at, received_at))
  WHERE status IN ('applied', 'reconciled', 'mismatched');
CREATE INDEX imports_ended ON feedwright.imports (tenant, feed, coalesce(fell_due_at, received_at))
  WHERE status IN ('applied', 'reconciled', 'mismatched', 'rejected', 'failed', 'partial', 'unresolved');

-- Files that may still be owed to the catalog.
CREATE INDEX imports_lost ON feedwright.imports (tenant, feed, received_at)
  WHERE status IN ('rejected', 'failed') AND NOT state ? 'dismissed';

CREATE INDEX imports_undoing ON feedwright.imports (tenant, supplier, received_at)
  WHERE state->'source'->>'kind' = 'undo';
