-- What must be published, written in the transaction that made it true.
CREATE TABLE feedwright.outbox (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  -- Given after commit by one lock holder, because ids do not follow commit order.
  position bigint UNIQUE,
  at timestamptz NOT NULL DEFAULT clock_timestamp(),
  tenant text NOT NULL,
  catalog text NOT NULL,
  kind text NOT NULL,
  payload jsonb NOT NULL
);
CREATE INDEX outbox_unnumbered ON feedwright.outbox (id) WHERE position IS NULL;
CREATE INDEX outbox_by_catalog ON feedwright.outbox (tenant, catalog, position);

-- The last position given. Its one row is the numbering lock.
CREATE TABLE feedwright.outbox_head (position bigint NOT NULL);
INSERT INTO feedwright.outbox_head VALUES (0);

-- A function, so that numbering is one round trip and no client can stall while it holds the lock.
-- Each statement takes a new snapshot, so the update sees what the previous holder numbered.
CREATE FUNCTION feedwright.number_outbox() RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  head bigint;
  numbered bigint;
BEGIN
  IF NOT EXISTS (SELECT FROM feedwright.outbox WHERE position IS NULL) THEN
    RETURN (SELECT position FROM feedwright.outbox_head);
  END IF;
  SELECT position INTO head FROM feedwright.outbox_head FOR UPDATE;
  UPDATE feedwright.outbox SET position = head + fresh.place
  FROM (SELECT id, row_number() OVER (ORDER BY id) AS place FROM feedwright.outbox WHERE position IS NULL) AS fresh
  WHERE outbox.id = fresh.id;
  GET DIAGNOSTICS numbered = ROW_COUNT;
  UPDATE feedwright.outbox_head SET position = head + numbered WHERE numbered > 0;
  RETURN head + numbered;
END $$;

-- The last entry of each kind that retention has deleted. A cursor at or before it has expired.
CREATE TABLE feedwright.outbox_horizons (
  tenant text NOT NULL,
  catalog text NOT NULL,
  kind text NOT NULL,
  position bigint NOT NULL,
  PRIMARY KEY (tenant, catalog, kind)
);

-- Everything that the relay sends to, and how far it has come.
CREATE TABLE feedwright.destinations (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  transport text NOT NULL,
  -- Null for a destination that follows every catalog.
  tenant text,
  catalog text,
  -- Null for the destinations that settings bring about, such as a catalog's default topic.
  subscriber text,
  definition jsonb,
  version integer NOT NULL DEFAULT 1,
  defined_by_operator boolean NOT NULL DEFAULT false,
  -- The cursor: the next entry to send, and the next event within it.
  next_position bigint NOT NULL DEFAULT 1,
  next_offset bigint NOT NULL DEFAULT 0,
  snapshot_wanted boolean NOT NULL DEFAULT false,
  replays integer NOT NULL DEFAULT 0,
  -- Rises with every change to this row, so that a sender notices a replay or a new definition.
  revision bigint NOT NULL DEFAULT 0,
  failures integer NOT NULL DEFAULT 0,
  last_error text,
  retry_at timestamptz
);
CREATE UNIQUE INDEX destinations_subscribers ON feedwright.destinations (tenant, subscriber)
  WHERE subscriber IS NOT NULL;
CREATE UNIQUE INDEX destinations_built_in ON feedwright.destinations (transport, tenant, catalog) NULLS NOT DISTINCT
  WHERE subscriber IS NULL;

-- One row. The periods live here so that a command run without the settings cannot delete earlier than they say.
CREATE TABLE feedwright.retention (
  periods jsonb NOT NULL DEFAULT '{}',
  finished_at timestamptz
);
INSERT INTO feedwright.retention DEFAULT VALUES;
