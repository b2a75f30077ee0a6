-- Finds the files that know better than one which comes late.
CREATE INDEX applied_files_by_time ON feedwright.applied_files (scope_id, as_of);

-- Lines that only list values kept over empty cells are no history, and retention deletes them.
UPDATE feedwright.change_chunks SET tags = tags || '{keeps}' WHERE 'keptEmpty' = ANY (tags);
CREATE INDEX change_chunks_with_keeps ON feedwright.change_chunks (changeset_id) WHERE 'keeps' = ANY (tags);

-- A partial file waits for the files of its feed that arrived before it and are still under way.
ALTER TABLE feedwright.imports ADD COLUMN arrived_at timestamptz;
UPDATE feedwright.imports SET arrived_at = received_at;
ALTER TABLE feedwright.imports ALTER arrived_at SET NOT NULL;
CREATE INDEX imports_under_way ON feedwright.imports (tenant, feed, arrived_at, received_at, id)
  WHERE status IN ('received', 'parsed', 'validated', 'planned', 'approved', 'applying');
