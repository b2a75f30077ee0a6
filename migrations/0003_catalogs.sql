CREATE TABLE feedwright.catalogs (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  tenant text NOT NULL,
  name text NOT NULL,
  version integer NOT NULL,
  -- json, not jsonb: the order of the fields matters.
  definition json NOT NULL,
  UNIQUE (tenant, name)
);

CREATE TABLE feedwright.feeds (
  tenant text NOT NULL,
  name text NOT NULL,
  version integer NOT NULL,
  catalog text NOT NULL,
  supplier text NOT NULL,
  definition json NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (tenant, name),
  FOREIGN KEY (tenant, catalog) REFERENCES feedwright.catalogs (tenant, name)
);

-- Every version of every catalog, feed and subscriber, and who defined it.
CREATE TABLE feedwright.definition_versions (
  tenant text NOT NULL,
  kind text NOT NULL,
  name text NOT NULL,
  version integer NOT NULL,
  definition json NOT NULL,
  actor jsonb NOT NULL,
  at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (tenant, kind, name, version)
);
