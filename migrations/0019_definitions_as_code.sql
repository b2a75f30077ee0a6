-- A version without a definition records a removal. Numbers go on rising when the name is used again, so a save
-- that is based on a removed definition cannot pass for one that is based on its successor.
ALTER TABLE feedwright.definition_versions
  ALTER definition DROP NOT NULL,
  ADD renamed_from text,
  -- Saved in an editor, so the files that `define` is given may know nothing of it.
  ADD by_hand boolean NOT NULL DEFAULT false,
  -- The values that came from variables, each with the text that is shown in its place.
  ADD placeholders jsonb NOT NULL DEFAULT '[]';

-- Until now a subscriber that was removed started again at its first version, and wrote over the older ones.
DELETE FROM feedwright.definition_versions v
WHERE kind = 'subscriber' AND version > coalesce(
  (SELECT d.version FROM feedwright.destinations d WHERE (d.tenant, d.subscriber) = (v.tenant, v.name)), 0);

CREATE FUNCTION feedwright.next_version(of_tenant text, of_kind text, of_name text) RETURNS integer
LANGUAGE sql STABLE
RETURN (SELECT coalesce(max(version), 0) + 1 FROM feedwright.definition_versions
        WHERE (tenant, kind, name) = (of_tenant, of_kind, of_name));

-- The time in which a feed was paused does not make it late.
ALTER TABLE feedwright.feeds ADD resumed_at timestamptz;

-- On an import's first event: the name that its feed has now, if that is no longer the one in the event.
ALTER TABLE feedwright.journal ADD feed_now text;

-- That event, or the import's state, with another name for the feed whose file or review list it came from.
CREATE FUNCTION feedwright.with_feed(content jsonb, feed text) RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_set(content, CASE WHEN content->'source' ? 'feed' THEN '{source,feed}' ELSE '{source,reviewOf}' END::text[], to_jsonb(feed));

-- Whatever hangs on a feed follows it to a new name.
DO $$
DECLARE
  link record;
BEGIN
  FOR link IN
    SELECT conrelid::regclass AS owner, conname, pg_get_constraintdef(oid) AS rule FROM pg_constraint
    WHERE confrelid IN ('feedwright.feeds'::regclass, 'feedwright.feed_sources'::regclass) AND confupdtype <> 'c'
  LOOP
    EXECUTE format('ALTER TABLE %s DROP CONSTRAINT %I, ADD CONSTRAINT %2$I %s ON UPDATE CASCADE',
      link.owner, link.conname, link.rule);
  END LOOP;
END $$;

-- A published field has another name or type, and this supplier's items have not yet been published with it.
ALTER TABLE feedwright.scopes ADD restated_by text;
