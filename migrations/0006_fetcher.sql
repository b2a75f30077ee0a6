-- Where the pulling of each feed's source stands.
CREATE TABLE feedwright.feed_sources (
  tenant text NOT NULL,
  feed text NOT NULL,
  -- The source as it was defined at the last check.
  source jsonb,
  checked_at timestamptz,
  -- An extra check before the scheduled one: after a failure, or when a file should have settled.
  recheck_at timestamptz,
  failures integer NOT NULL DEFAULT 0,
  failure text,
  -- Files that may still be growing, and since when each has looked the same.
  sightings jsonb NOT NULL DEFAULT '[]',
  -- HTTP: the headers that ask "only if it has changed".
  conditions jsonb NOT NULL DEFAULT '{}',
  last_name text,
  last_import_id uuid,
  -- How often the supplier has put the last file's bytes there again.
  resends integer NOT NULL DEFAULT 0,
  arrived_at timestamptz,
  PRIMARY KEY (tenant, feed),
  FOREIGN KEY (tenant, feed) REFERENCES feedwright.feeds (tenant, name) ON DELETE CASCADE
);

-- The last version seen of each file. One that a newer snapshot made needless was never read, and has no hash.
CREATE TABLE feedwright.seen_files (
  tenant text NOT NULL,
  feed text NOT NULL,
  name text NOT NULL,
  stamp text NOT NULL,
  sha256 text,
  PRIMARY KEY (tenant, feed, name),
  FOREIGN KEY (tenant, feed) REFERENCES feedwright.feed_sources ON DELETE CASCADE
);

-- Files that are downloaded and wait for their turn, safe from being overwritten or deleted at the source.
CREATE TABLE feedwright.queued_files (
  tenant text NOT NULL,
  feed text NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  name text NOT NULL,
  file_name text NOT NULL,
  as_of timestamptz NOT NULL,
  blob jsonb NOT NULL,
  sha256 text NOT NULL,
  actor jsonb NOT NULL,
  PRIMARY KEY (tenant, feed, id),
  FOREIGN KEY (tenant, feed) REFERENCES feedwright.feed_sources ON DELETE CASCADE
);

-- The alerts that have been announced and not yet cleared.
CREATE TABLE feedwright.feed_alerts (
  tenant text NOT NULL,
  feed text NOT NULL,
  alert text NOT NULL,
  import_id uuid,
  PRIMARY KEY (tenant, feed, alert),
  FOREIGN KEY (tenant, feed) REFERENCES feedwright.feeds (tenant, name) ON DELETE CASCADE
);

-- These keep a feed's health a few index probes, however many imports it has had.
CREATE INDEX imports_succeeded ON feedwright.imports (tenant, feed, received_at)
  WHERE status IN ('applied', 'reconciled', 'mismatched');
CREATE INDEX imports_unapproved ON feedwright.imports (tenant, feed, received_at)
  WHERE status IN ('received', 'parsed', 'validated', 'planned');

-- Tells the fetchers that a feed was defined or its source has news, so that they need not poll.
CREATE FUNCTION feedwright.notify_feeds() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('feedwright_feeds', '');
  RETURN NULL;
END $$;
CREATE TRIGGER notify AFTER INSERT OR UPDATE OR DELETE ON feedwright.feeds
  FOR EACH STATEMENT EXECUTE FUNCTION feedwright.notify_feeds();
CREATE TRIGGER notify AFTER UPDATE ON feedwright.feed_sources
  FOR EACH ROW WHEN ((OLD.failure, OLD.recheck_at, OLD.arrived_at) IS DISTINCT FROM (NEW.failure, NEW.recheck_at, NEW.arrived_at))
  EXECUTE FUNCTION feedwright.notify_feeds();
