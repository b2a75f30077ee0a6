-- An item at version 1 has a row only while it has notes. Its first change can then insert one without
-- asking whether it is there, which takes half the time.
DELETE FROM feedwright.item_states WHERE version = 1 AND notes IS NULL;
ALTER TABLE feedwright.item_states ADD CONSTRAINT says_something CHECK (version > 1 OR notes IS NOT NULL);
