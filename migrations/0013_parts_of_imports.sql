-- An import has one changeset for each catalog that it fills. The others name that of its own catalog.
ALTER TABLE feedwright.changesets ADD part_of bigint;
CREATE INDEX changesets_by_whole ON feedwright.changesets (part_of) WHERE part_of IS NOT NULL;

-- Only in a plan with several parts: for each line, the identity of the item at the top of its family.
ALTER TABLE feedwright.change_chunks ADD families text[];
DO $$
BEGIN
  ALTER TABLE feedwright.change_chunks ALTER families SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
  NULL; -- A server built without lz4 keeps its slower default.
END $$;

-- A batch has one receipt, and a run in each part.
ALTER TABLE feedwright.receipts ADD other_run_ids bigint[] NOT NULL DEFAULT '{}';

ALTER TABLE feedwright.applied_files DROP CONSTRAINT applied_files_pkey, ADD PRIMARY KEY (import_id, scope_id);
