-- A gap is a time in which the trigger may have missed writes. It is settled by comparing the table with what
-- was last published. A mark names a stretch of time without a gap.
CREATE TABLE feedwright.table_watches (
  catalog_id integer PRIMARY KEY REFERENCES feedwright.catalogs,
  -- The operator took the trigger off, so nothing but `define` puts it back.
  released boolean NOT NULL DEFAULT false,
  -- Why writes are not being seen, for the alert.
  fault text,
  -- Hashes of the content that no trigger watches, and how often it was found changed.
  fingerprints jsonb NOT NULL DEFAULT '{}',
  doubts integer NOT NULL DEFAULT 0,
  -- The last mark at which every supplier was settled. Null until the rows that were there first are adopted.
  mark text
);
CREATE TRIGGER notify AFTER UPDATE ON feedwright.table_watches
  FOR EACH ROW WHEN (OLD.fault IS DISTINCT FROM NEW.fault) EXECUTE FUNCTION feedwright.notify_feeds();

INSERT INTO feedwright.table_watches (catalog_id, released)
SELECT id,
  EXISTS (SELECT FROM feedwright.audit_log a WHERE (a.tenant, action, subject) = (c.tenant, 'releaseCatalog', c.name))
  AND NOT EXISTS (
    SELECT FROM pg_trigger
    WHERE tgname = format('feedwright_%s_update', left(encode(sha256(convert_to(c.tenant || '/' || c.name, 'UTF8')), 'hex'), 12)))
FROM feedwright.catalogs c;

-- A supplier's rows as they were at one revision. With the change log from there on, it is what was published.
-- It also holds the rows that were in the table before its first `define`, which the change log does not.
ALTER TABLE feedwright.scopes
  ADD mark text,
  ADD baseline_revision integer NOT NULL DEFAULT 0,
  ADD baseline_fields text[] NOT NULL DEFAULT '{}';
CREATE TABLE feedwright.baseline_chunks (
  scope_id integer NOT NULL REFERENCES feedwright.scopes,
  number integer NOT NULL,
  identities text[] NOT NULL,
  -- For each, a JSON array of texts: whether it is active, and then the values of baseline_fields.
  images text[] NOT NULL,
  PRIMARY KEY (scope_id, number)
);
DO $$
BEGIN
  ALTER TABLE feedwright.baseline_chunks ALTER identities SET COMPRESSION lz4, ALTER images SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
  NULL; -- A server built without lz4 keeps its slower default.
END $$;

-- The key under which each row of a lookup table was published. It tells a harmless new row from a changed one.
CREATE TABLE feedwright.lookup_keys (
  catalog_id integer NOT NULL REFERENCES feedwright.catalogs,
  field text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  key text COLLATE "C",
  PRIMARY KEY (catalog_id, field, id)
);

-- Logical replication fires no statement triggers. This logs its rows as capture_writes would, from the same arguments.
CREATE FUNCTION feedwright.capture_replicated() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
  SELECT TG_ARGV[0], TG_ARGV[1], supplier, sign,
    (SELECT coalesce(jsonb_object_agg(key, value), '{}') FROM jsonb_each(whole) WHERE key = ANY (TG_ARGV[6]::text[]))
  FROM (VALUES (-1, to_jsonb(OLD)), (1, to_jsonb(NEW))) AS images (sign, whole),
       coalesce(nullif(TG_ARGV[3], ''), rtrim(whole->>TG_ARGV[2], TG_ARGV[7])) AS supplier
  WHERE whole IS NOT NULL AND supplier IS NOT NULL
    AND (TG_ARGV[4] = '' OR rtrim(whole->>TG_ARGV[4], TG_ARGV[8]) = TG_ARGV[0]);
  RETURN NULL;
END $$;
