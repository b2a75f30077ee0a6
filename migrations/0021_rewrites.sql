-- An import that changes most of a supplier's items raises all their versions here, and writes a state only for the
-- others. An item's version is this plus the one in item_states, which may therefore be any number.
ALTER TABLE feedwright.scopes ADD version_offset integer NOT NULL DEFAULT 0;
ALTER TABLE feedwright.item_states DROP CONSTRAINT says_something;

-- A switch replaces a table and misses no write. These are the capture stamps of the tables that followed each other
-- in this way, the latest first.
ALTER TABLE feedwright.table_watches ADD switched_stamps text[] NOT NULL DEFAULT '{}';

-- Whether the batch was switched in or written in place, and why. Null where no switch was asked for or made.
ALTER TABLE feedwright.receipts ADD publishing jsonb;
