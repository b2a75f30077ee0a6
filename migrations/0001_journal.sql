-- One append-only stream of events for each import.
CREATE TABLE feedwright.journal (
  import_id uuid NOT NULL,
  position integer NOT NULL,
  id uuid NOT NULL,
  at timestamptz NOT NULL,
  event jsonb NOT NULL,
  PRIMARY KEY (import_id, position)
);

-- The fold of each stream, for lists. `feedwright rebuild` recreates it.
CREATE TABLE feedwright.imports (
  id uuid PRIMARY KEY,
  tenant text NOT NULL,
  catalog text NOT NULL,
  supplier text NOT NULL,
  feed text,
  status text NOT NULL,
  due_step text,
  received_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL,
  state jsonb NOT NULL
);
CREATE INDEX imports_by_time ON feedwright.imports (tenant, received_at, id);
CREATE INDEX imports_by_feed ON feedwright.imports (tenant, feed, received_at, id);
CREATE INDEX imports_by_status ON feedwright.imports (tenant, status, received_at, id);
CREATE INDEX imports_due ON feedwright.imports (due_step) WHERE due_step IS NOT NULL;

-- Work in hand on the step that is due. Deleted when the import moves on.
CREATE TABLE feedwright.step_runs (
  import_id uuid PRIMARY KEY,
  attempts integer NOT NULL DEFAULT 0,
  last_error text,
  progress real
);

-- The answer to a batch's COMMIT was lost, and its receipt has not been read yet.
CREATE TABLE feedwright.commits_in_doubt (
  import_id uuid PRIMARY KEY,
  batch integer NOT NULL
);

-- Messages that a service could not read.
CREATE TABLE feedwright.dead_letters (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  at timestamptz NOT NULL DEFAULT now(),
  digest text NOT NULL UNIQUE,
  reason text NOT NULL,
  message bytea NOT NULL
);
