-- One supplier's items in one catalog. Every write to them moves the revision, under this row's lock.
CREATE TABLE feedwright.scopes (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  catalog_id integer NOT NULL REFERENCES feedwright.catalogs,
  supplier text NOT NULL,
  revision integer NOT NULL DEFAULT 0,
  UNIQUE (catalog_id, supplier)
);

-- What Feedwright knows about an item beyond its row. An item that is not here has version 1 and no
-- notes, so a first load writes nothing to this table.
CREATE TABLE feedwright.item_states (
  scope_id integer NOT NULL,
  identity text COLLATE "C" NOT NULL,
  version integer NOT NULL,
  notes jsonb,
  PRIMARY KEY (scope_id, identity)
) WITH (fillfactor = 70);
CREATE INDEX item_states_with_notes ON feedwright.item_states (scope_id, identity) WHERE notes IS NOT NULL;

-- A list of changes: an import's plan, or drained outside writes. Runs make it history without copying it.
CREATE TABLE feedwright.changesets (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  scope_id integer NOT NULL REFERENCES feedwright.scopes,
  import_id uuid,
  created_at timestamptz NOT NULL DEFAULT now(),
  layout jsonb NOT NULL,
  size integer NOT NULL DEFAULT 0,
  -- What a plan was computed against, and what it found.
  plan json
);

-- Changes from first_seq on, one a line.
CREATE TABLE feedwright.change_chunks (
  changeset_id bigint NOT NULL REFERENCES feedwright.changesets ON DELETE CASCADE,
  first_seq integer NOT NULL,
  -- The file row of each line, or 0.
  row_numbers integer[] NOT NULL,
  -- The preview groups and fields that occur, so that a filtered page skips the rest.
  tags text[] NOT NULL,
  body text NOT NULL,
  PRIMARY KEY (changeset_id, first_seq)
);

-- Finds an item's changes: for each changeset and bucket, pairs of a key hash and a seq, four bytes each.
CREATE TABLE feedwright.change_index (
  scope_id integer NOT NULL,
  bucket smallint NOT NULL,
  changeset_id bigint NOT NULL,
  pairs bytea NOT NULL,
  PRIMARY KEY (scope_id, bucket, changeset_id)
);
ALTER TABLE feedwright.change_index ALTER pairs SET STORAGE EXTERNAL;

DO $$
BEGIN
  ALTER TABLE feedwright.change_chunks ALTER body SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
  NULL; -- A server built without lz4 keeps its slower default.
END $$;

-- The committed part of a changeset, from first_seq up to but not including end_seq.
CREATE TABLE feedwright.change_runs (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  scope_id integer NOT NULL,
  revision integer NOT NULL,
  changeset_id bigint NOT NULL REFERENCES feedwright.changesets,
  first_seq integer NOT NULL,
  end_seq integer NOT NULL,
  at timestamptz NOT NULL DEFAULT clock_timestamp(),
  UNIQUE (scope_id, revision)
);
CREATE INDEX change_runs_by_changeset ON feedwright.change_runs (changeset_id, first_seq);

-- Proof of a committed batch, written in the batch's transaction.
CREATE TABLE feedwright.receipts (
  import_id uuid NOT NULL,
  batch integer NOT NULL,
  payload_hash text NOT NULL,
  basis text NOT NULL,
  run_id bigint NOT NULL REFERENCES feedwright.change_runs,
  first_row integer,
  last_row integer,
  PRIMARY KEY (import_id, batch)
);

-- Each file of which a batch has been committed.
CREATE TABLE feedwright.applied_files (
  import_id uuid PRIMARY KEY,
  scope_id integer NOT NULL,
  feed text NOT NULL,
  revision integer NOT NULL,
  as_of timestamptz NOT NULL,
  applied_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  sha256 text NOT NULL,
  content_hash text NOT NULL,
  changeset_id bigint NOT NULL,
  -- Set while the next file may be compared with this one instead of the table.
  accepted jsonb
);
CREATE INDEX applied_files_by_feed ON feedwright.applied_files (scope_id, feed, revision);
CREATE INDEX applied_files_by_content ON feedwright.applied_files (scope_id, content_hash);

-- Row images from plain SQL: sign -1 before a write, +1 after. It has no key or foreign key, so that
-- appending never waits for an import.
CREATE TABLE feedwright.outside_writes (
  id bigint GENERATED ALWAYS AS IDENTITY,
  tenant text NOT NULL,
  catalog text NOT NULL,
  supplier text NOT NULL,
  xid xid8 NOT NULL DEFAULT pg_current_xact_id(),
  at timestamptz NOT NULL DEFAULT statement_timestamp(),
  actor text NOT NULL DEFAULT coalesce(nullif(current_setting('feedwright.actor', true), ''), session_user),
  by_person boolean NOT NULL DEFAULT lower(current_setting('feedwright.overrides', true)) IS DISTINCT FROM 'off',
  sign integer NOT NULL,
  image jsonb NOT NULL
);
CREATE INDEX outside_writes_by_scope ON feedwright.outside_writes (tenant, catalog, supplier);

-- Columns are named only in the arguments, so no change to the table can make the application's writes fail.
CREATE FUNCTION feedwright.capture_writes() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
-- The table may have a column with the name of a variable.
#variable_conflict use_variable
DECLARE
  the_tenant text := TG_ARGV[0];
  the_catalog text := TG_ARGV[1];
  supplier_column text := TG_ARGV[2];
  only_supplier text := nullif(TG_ARGV[3], '');
  tenant_column text := nullif(TG_ARGV[4], '');
  tenant_setting text := TG_ARGV[5];
  -- A space for a char(n) column, whose values come padded.
  supplier_padding text := TG_ARGV[7];
  tenant_padding text := TG_ARGV[8];
  unlisted text[];
  setting_before text;
BEGIN
  IF current_setting('feedwright.applying', true) = the_tenant || '/' || the_catalog THEN
    RETURN NULL;
  END IF;
  unlisted := ARRAY(
    SELECT attname::text FROM pg_attribute
    WHERE attrelid = TG_RELID AND attnum > 0 AND attname::text <> ALL (TG_ARGV[6]::text[]));

  IF TG_OP = 'INSERT' OR TG_OP = 'DELETE' THEN
    INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
    SELECT the_tenant, the_catalog, supplier, CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END, image
    FROM (SELECT to_jsonb(written.*) - unlisted AS image FROM written OFFSET 0) AS images,
         coalesce(only_supplier, rtrim(image->>supplier_column, supplier_padding)) AS supplier
    WHERE supplier IS NOT NULL AND (tenant_column IS NULL OR rtrim(image->>tenant_column, tenant_padding) = the_tenant);
  ELSIF TG_OP = 'UPDATE' THEN
    INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
    SELECT the_tenant, the_catalog, supplier, sign, image
    FROM (SELECT image, sum(sign) AS sign
          FROM (SELECT to_jsonb(replaced.*) - unlisted, -1 FROM replaced
                UNION ALL SELECT to_jsonb(written.*) - unlisted, 1 FROM written) AS images (image, sign)
          GROUP BY image HAVING sum(sign) <> 0) AS net,
         coalesce(only_supplier, rtrim(image->>supplier_column, supplier_padding)) AS supplier
    WHERE supplier IS NOT NULL AND (tenant_column IS NULL OR rtrim(image->>tenant_column, tenant_padding) = the_tenant);
  ELSE
    -- TRUNCATE has no transition table, and row-level security may hide the rows without the setting.
    setting_before := current_setting(tenant_setting, true);
    PERFORM set_config(tenant_setting, the_tenant, true);
    EXECUTE format(
      'INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
       SELECT $1, $2, supplier, -1, image
       FROM (SELECT to_jsonb(t.*) - $3 AS image FROM %s AS t OFFSET 0) AS images,
            coalesce($4, rtrim(image->>$5, $7)) AS supplier
       WHERE supplier IS NOT NULL AND ($6 IS NULL OR rtrim(image->>$6, $8) = $1)', TG_RELID::regclass)
    USING the_tenant, the_catalog, unlisted, only_supplier, supplier_column, tenant_column, supplier_padding, tenant_padding;
    PERFORM set_config(tenant_setting, coalesce(setting_before, ''), true);
  END IF;
  RETURN NULL;
END $$;
