-- A supplier may name an item's old key in every file for months. This says that the rename is done: it is the identity
-- from which the item last came to this one, or '' after an undo.
ALTER TABLE feedwright.item_states ADD former_identity text;

-- An UPDATE of a row's key is a rename. A table that is emptied and filled again may give the same ids to other items,
-- so the log must tell the two apart. The two functions also take the suppliers' names, for `supplier_named`.
ALTER TABLE feedwright.outside_writes ADD by_update boolean NOT NULL DEFAULT false;

CREATE OR REPLACE FUNCTION feedwright.capture_writes() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
-- The table may have a column with the name of a variable.
#variable_conflict use_variable
DECLARE
  the_tenant text := TG_ARGV[0];
  the_catalog text := TG_ARGV[1];
  supplier_column text := TG_ARGV[2];
  only_supplier text := nullif(TG_ARGV[3], '');
  tenant_column text := nullif(TG_ARGV[4], '');
  tenant_setting text := TG_ARGV[5];
  -- A space for a char(n) column, whose values come padded.
  supplier_padding text := TG_ARGV[7];
  tenant_padding text := TG_ARGV[8];
  supplier_names jsonb := TG_ARGV[9];
  unlisted text[];
  truncated text;
  root regclass;
  setting_before text;
BEGIN
  IF current_setting('feedwright.applying', true) = the_tenant || '/' || the_catalog THEN
    RETURN NULL;
  END IF;
  unlisted := ARRAY(
    SELECT attname::text FROM pg_attribute
    WHERE attrelid = TG_RELID AND attnum > 0 AND attname::text <> ALL (TG_ARGV[6]::text[]));

  IF TG_OP = 'INSERT' OR TG_OP = 'DELETE' THEN
    INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
    SELECT the_tenant, the_catalog, supplier, CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END, image
    FROM (SELECT to_jsonb(written.*) - unlisted AS image FROM written OFFSET 0) AS images,
         coalesce(only_supplier, feedwright.supplier_named(rtrim(image->>supplier_column, supplier_padding), supplier_names)) AS supplier
    WHERE supplier IS NOT NULL AND (tenant_column IS NULL OR rtrim(image->>tenant_column, tenant_padding) = the_tenant);
  ELSIF TG_OP = 'UPDATE' THEN
    INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image, by_update)
    SELECT the_tenant, the_catalog, supplier, sign, image, true
    FROM (SELECT image, sum(sign) AS sign
          FROM (SELECT to_jsonb(replaced.*) - unlisted, -1 FROM replaced
                UNION ALL SELECT to_jsonb(written.*) - unlisted, 1 FROM written) AS images (image, sign)
          GROUP BY image HAVING sum(sign) <> 0) AS net,
         coalesce(only_supplier, feedwright.supplier_named(rtrim(image->>supplier_column, supplier_padding), supplier_names)) AS supplier
    WHERE supplier IS NOT NULL AND (tenant_column IS NULL OR rtrim(image->>tenant_column, tenant_padding) = the_tenant);
  ELSE
    -- TRUNCATE has no transition table, and row-level security may hide the rows without the setting.
    setting_before := current_setting(tenant_setting, true);
    PERFORM set_config(tenant_setting, the_tenant, true);
    truncated := TG_RELID::regclass;
    -- Rights on a partitioned table do not cover its partitions by their own names.
    root := pg_partition_root(TG_RELID);
    IF root IS NOT NULL AND NOT (has_table_privilege(TG_RELID, 'SELECT') AND has_schema_privilege(TG_TABLE_SCHEMA, 'USAGE')) THEN
      truncated := format('(SELECT * FROM %s WHERE tableoid = %s)', root, TG_RELID);
    END IF;
    EXECUTE format(
      'INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
       SELECT $1, $2, supplier, -1, image
       FROM (SELECT to_jsonb(t.*) - $3 AS image FROM %s AS t OFFSET 0) AS images,
            coalesce($4, feedwright.supplier_named(rtrim(image->>$5, $7), $9)) AS supplier
       WHERE supplier IS NOT NULL AND ($6 IS NULL OR rtrim(image->>$6, $8) = $1)', truncated)
    USING the_tenant, the_catalog, unlisted, only_supplier, supplier_column, tenant_column, supplier_padding, tenant_padding,
      supplier_names;
    PERFORM set_config(tenant_setting, coalesce(setting_before, ''), true);
  END IF;
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION feedwright.capture_replicated() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, by_update, image)
  SELECT TG_ARGV[0], TG_ARGV[1], supplier, sign, TG_OP = 'UPDATE',
    (SELECT coalesce(jsonb_object_agg(key, value), '{}') FROM jsonb_each(whole) WHERE key = ANY (TG_ARGV[6]::text[]))
  FROM (VALUES (-1, to_jsonb(OLD)), (1, to_jsonb(NEW))) AS images (sign, whole),
       coalesce(nullif(TG_ARGV[3], ''), feedwright.supplier_named(rtrim(whole->>TG_ARGV[2], TG_ARGV[7]), TG_ARGV[9]::jsonb)) AS supplier
  WHERE whole IS NOT NULL AND supplier IS NOT NULL
    AND (TG_ARGV[4] = '' OR rtrim(whole->>TG_ARGV[4], TG_ARGV[8]) = TG_ARGV[0]);
  RETURN NULL;
END $$;
