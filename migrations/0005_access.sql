CREATE TABLE feedwright.tokens (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  tenant text NOT NULL,
  name text NOT NULL,
  role text NOT NULL CHECK (role IN ('supplier', 'viewer', 'approver', 'admin')),
  feed text CHECK ((feed IS NOT NULL) = (role = 'supplier')),
  -- SHA-256 of the secret, which is never stored.
  digest bytea NOT NULL UNIQUE,
  created_at timestamptz NOT NULL DEFAULT now(),
  created_by jsonb NOT NULL,
  expires_at timestamptz NOT NULL,
  revoked_at timestamptz,
  revoked_by jsonb
);
CREATE INDEX tokens_by_tenant ON feedwright.tokens (tenant, created_at);

-- Written in the transaction of the action that it guards.
CREATE TABLE feedwright.idempotency_keys (
  tenant text NOT NULL,
  scope text NOT NULL,
  key text NOT NULL,
  content text NOT NULL,
  import_id uuid NOT NULL,
  at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (tenant, scope, key)
);

-- Who did what, for the actions that neither the journal nor a definition's version records.
CREATE TABLE feedwright.audit_log (
  at timestamptz NOT NULL DEFAULT now(),
  tenant text NOT NULL,
  actor jsonb NOT NULL,
  action text NOT NULL,
  subject text
);
