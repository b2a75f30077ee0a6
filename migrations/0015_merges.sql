-- How far each feed whose source is a catalog has followed that catalog's change log. A row changes in the
-- transaction that receives the import, so no change is passed over and none is merged twice.
CREATE TABLE feedwright.merges (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  tenant text NOT NULL,
  feed text NOT NULL,
  basis text NOT NULL,
  -- The revision of each scope of the offers.
  revisions jsonb NOT NULL,
  offers integer NOT NULL,
  import_id uuid,
  -- The products that this import stands for, or null for all. Unless it is applied, the next one takes them over.
  products text[],
  -- The products' revision when all offers were last merged.
  whole_revision integer NOT NULL,
  -- When the products were last held against all offers.
  checked_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (tenant, feed),
  FOREIGN KEY (tenant, feed) REFERENCES feedwright.feeds (tenant, name) ON DELETE CASCADE
);

-- Which offer belongs to which product, in buckets by a hash of either.
CREATE TABLE feedwright.merged_offers (
  merge_id integer NOT NULL,
  bucket smallint NOT NULL,
  entries text NOT NULL,
  PRIMARY KEY (merge_id, bucket)
);
DO $$
BEGIN
  ALTER TABLE feedwright.merged_offers ALTER entries SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
  NULL; -- A server built without lz4 keeps its slower default.
END $$;
