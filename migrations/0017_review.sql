-- The items that a feed's files would change, and that were left as they are. A row is written in the transaction
-- that applies the rest of its file.
CREATE TABLE feedwright.review_items (
  tenant text NOT NULL,
  feed text NOT NULL,
  scope_id integer NOT NULL REFERENCES feedwright.scopes ON DELETE CASCADE,
  identity text COLLATE "C" NOT NULL,
  -- The catalog and the identity of the item at the top of its family, which may be itself.
  root text COLLATE "C" NOT NULL,
  family text COLLATE "C" NOT NULL,
  -- An accepted item stays until the feed's next word on it, so that an undo can bring it back.
  status text NOT NULL CHECK (status IN ('waiting', 'dismissed', 'accepted')),
  -- Its key, why it was set aside, and each field with its stored and its supplied value.
  wish jsonb NOT NULL,
  since timestamptz NOT NULL DEFAULT now(),
  first_import_id uuid NOT NULL,
  import_id uuid NOT NULL,
  accepted_by uuid,
  PRIMARY KEY (tenant, feed, scope_id, identity),
  FOREIGN KEY (tenant, feed) REFERENCES feedwright.feeds (tenant, name) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX review_items_by_family ON feedwright.review_items (tenant, feed, status, root, family);

-- Lists of a plan's items that may be too long for its record: those of each hold, and those that it takes off the
-- review list.
CREATE TABLE feedwright.plan_lists (
  changeset_id bigint NOT NULL REFERENCES feedwright.changesets ON DELETE CASCADE,
  name text NOT NULL,
  identities text[] NOT NULL,
  PRIMARY KEY (changeset_id, name)
);

-- Finds the imports that accept a feed's items.
CREATE INDEX imports_by_review ON feedwright.imports (tenant, (state #>> '{source,reviewOf}'))
WHERE state #>> '{source,reviewOf}' IS NOT NULL;
