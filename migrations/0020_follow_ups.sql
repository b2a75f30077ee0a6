CREATE INDEX imports_following ON feedwright.imports ((state #>> '{source,of}'))
  WHERE state #>> '{source,of}' IS NOT NULL;

-- The applied undo or repair of an import, if it was started at or after `since`. One does not count if it
-- was itself undone, or if the import has gone on to commit more.
CREATE FUNCTION feedwright.follow_up_of(original uuid, kind text, since timestamptz DEFAULT '-infinity')
RETURNS uuid LANGUAGE plpgsql STABLE AS $$
DECLARE
  later uuid;
BEGIN
  FOR later IN
    SELECT id FROM feedwright.imports
    WHERE state #>> '{source,of}' = original::text AND state #>> '{source,kind}' = kind AND received_at >= since
      AND status IN ('applied', 'reconciled', 'mismatched', 'unresolved')
    ORDER BY received_at
  LOOP
    IF feedwright.follow_up_of(later, 'undo') IS NULL
      AND (SELECT max(run_id) FROM feedwright.receipts WHERE import_id = later)
        > (SELECT max(run_id) FROM feedwright.receipts WHERE import_id = original)
    THEN
      RETURN later;
    END IF;
  END LOOP;
  RETURN NULL;
END $$;
