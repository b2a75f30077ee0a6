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
