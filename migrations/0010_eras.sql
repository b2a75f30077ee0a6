-- Where this database lives. A cluster or timeline that the server does not tell is null.
CREATE TYPE feedwright.place AS (cluster bigint, timeline integer, database oid, own_table oid);

-- A restore or a failover loses the end of the past, of which subscribers may have heard. Each begins an era,
-- whose positions and published versions lie above all that an earlier era can have given out.
CREATE TABLE feedwright.eras (
  -- 0 at first, and then the time in microseconds: a counter would repeat when one backup is restored twice.
  base bigint PRIMARY KEY,
  -- The last position of the era before. Those from there up to `base` are lost.
  follows bigint NOT NULL,
  cause text NOT NULL,
  -- A copy sends nothing and pulls nothing.
  is_copy boolean NOT NULL,
  place feedwright.place NOT NULL,
  -- Equal to the row's xmin as long as the row has only been copied as part of a data file.
  written_by xid NOT NULL DEFAULT pg_current_xact_id()::xid
);

CREATE FUNCTION feedwright.present_place() RETURNS feedwright.place LANGUAGE plpgsql AS $$
DECLARE
  place feedwright.place;
BEGIN
  place.database := (SELECT oid FROM pg_database WHERE datname = current_database());
  place.own_table := 'feedwright.eras'::regclass;
  -- Every role may ask these by default, but a managed service can forbid them or have no WAL of its own.
  BEGIN
    place.cluster := (pg_control_system()).system_identifier;
  EXCEPTION WHEN insufficient_privilege OR feature_not_supported THEN NULL;
  END;
  BEGIN
    -- The control file would name the old timeline until the first checkpoint after a promotion.
    place.timeline := ('x' || left(pg_walfile_name(pg_current_wal_lsn()), 8))::bit(32)::integer;
  EXCEPTION WHEN insufficient_privilege OR feature_not_supported OR object_not_in_prerequisite_state THEN NULL;
  END;
  RETURN place;
END $$;

INSERT INTO feedwright.eras (base, follows, cause, is_copy, place)
VALUES (0, 0, 'first', false, feedwright.present_place());

-- What has happened to the database since its era began, or null.
CREATE FUNCTION feedwright.unnoticed_move() RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  here feedwright.place := feedwright.present_place();
  was feedwright.place;
  same_files boolean;
BEGIN
  SELECT (place).cluster, (place).timeline, (place).database, (place).own_table, xmin = written_by
  INTO was.cluster, was.timeline, was.database, was.own_table, same_files
  FROM feedwright.eras ORDER BY base DESC LIMIT 1;

  IF here.database <> was.database THEN
    RETURN 'copy';
  ELSIF here.cluster <> was.cluster THEN
    -- pg_upgrade makes a new cluster around the old data files. A dump writes each row again.
    RETURN CASE WHEN same_files AND here.own_table = was.own_table THEN 'upgrade' ELSE 'copy' END;
  ELSIF here.timeline <> was.timeline THEN
    -- A recovery to a chosen point also starts a timeline, often while the original goes on running.
    RETURN CASE WHEN EXISTS (
      SELECT FROM unnest('{"",_time,_lsn,_name,_xid}'::text[]) AS target
      WHERE current_setting('recovery_target' || target) <> ''
    ) AND pg_last_wal_receive_lsn() IS NULL THEN 'copy' ELSE 'failover' END;
  ELSIF here.own_table <> was.own_table THEN
    -- A dump has replaced the schema in its own database, so there is no original beside it.
    RETURN 'restore';
  END IF;
  RETURN NULL;
END $$;

-- Without `as_copy`, a copy stays a copy and an original an original.
CREATE FUNCTION feedwright.begin_era(cause text, as_copy boolean) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  head bigint;
  new_base bigint;
BEGIN
  SELECT position INTO head FROM feedwright.outbox_head FOR UPDATE;
  -- Whole milliseconds, so that an item's own count of changes can be read in its version.
  new_base := 1000 * greatest(floor(extract(epoch FROM clock_timestamp()) * 1000), head / 1000 + 1);
  INSERT INTO feedwright.eras (base, follows, cause, is_copy, place)
  SELECT new_base, head, begin_era.cause, coalesce(as_copy, is_copy), feedwright.present_place()
  FROM feedwright.eras ORDER BY base DESC LIMIT 1;
  UPDATE feedwright.outbox_head SET position = new_base;

  -- No sender can hold this revision, so none that comes from the lost future stores its progress.
  UPDATE feedwright.destinations
  SET snapshot_wanted = snapshot_wanted OR (catalog IS NOT NULL AND coalesce(definition->'events' ? 'item', true)),
    revision = new_base, failures = 0, last_error = NULL, retry_at = NULL;
  UPDATE feedwright.feed_sources SET recheck_at = now(), failures = 0 WHERE failure IS NOT NULL;
  PERFORM pg_notify('feedwright_outbox', '');
END $$;

-- The present era, which it begins first if the database has moved.
CREATE FUNCTION feedwright.current_era() RETURNS feedwright.eras LANGUAGE plpgsql AS $$
DECLARE
  move text;
BEGIN
  IF feedwright.unnoticed_move() IS NOT NULL THEN
    -- Of several that notice at once, the later ones find it done.
    PERFORM FROM feedwright.outbox_head FOR UPDATE;
    move := feedwright.unnoticed_move();
    IF move IS NOT NULL THEN
      PERFORM feedwright.begin_era(move, CASE move WHEN 'copy' THEN true END);
    END IF;
  END IF;
  RETURN (SELECT eras FROM feedwright.eras ORDER BY base DESC LIMIT 1);
END $$;
