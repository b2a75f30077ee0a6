-- In a database with a publication of all tables, PostgreSQL refuses to update or delete the rows of a table
-- that has no replica identity.

-- These two have one row each.
ALTER TABLE feedwright.outbox_head REPLICA IDENTITY FULL;
ALTER TABLE feedwright.retention REPLICA IDENTITY FULL;

-- These get a key, because without one a replica reads the whole table for each deleted row.
ALTER TABLE feedwright.audit_log ADD id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY;
-- It takes the place of the index, so the application's writes still keep up only one. Ids never collide, so
-- appending still never waits.
ALTER TABLE feedwright.outside_writes ADD PRIMARY KEY (tenant, catalog, supplier, id);
DROP INDEX feedwright.outside_writes_by_scope;

-- A created catalog with a caseless key has a unique index on an expression, which cannot serve as one.
DO $$
DECLARE
  keyless regclass;
BEGIN
  FOR keyless IN
    SELECT c.oid FROM feedwright.catalogs
    JOIN pg_namespace n ON nspname = ('feedwright_' || tenant)::name
    JOIN pg_class c ON relnamespace = n.oid AND relname = catalogs.name::name
    WHERE definition->'table' IS NULL AND relreplident = 'd' AND pg_has_role(relowner, 'USAGE')
      AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary)
  LOOP
    EXECUTE format('ALTER TABLE %s REPLICA IDENTITY FULL', keyless);
  END LOOP;
END $$;

-- How many of a step's attempts ended at someone else's lock, and when the first of them did.
ALTER TABLE feedwright.step_runs ADD waits integer NOT NULL DEFAULT 0, ADD waiting_since timestamptz;
