#!/usr/bin/env python3
"""The fastest script known: DuckDB compares two of feed.ts's files, and psql applies what differs to rival.items.

It trusts that the table equals the old file. It looks for no duplicates, and shows no preview.

    duckdb-diff.py DATABASE_URL OLD.csv NEW.csv
"""
import subprocess
import sys
import tempfile

import duckdb

url, old_file, new_file = sys.argv[1:]
FIELDS = "title brand category ean price currency stock weight_g description".split()


def listed(prefix=""):
    return ", ".join(prefix + field for field in FIELDS)


with tempfile.NamedTemporaryFile(suffix=".csv") as changes:
    duckdb.execute(
        f"""COPY (
              WITH before AS (SELECT sku, hash({listed()}) AS was FROM read_csv($1, all_varchar = true))
              SELECT sku, {listed()}, today.sku IS NOT NULL
              FROM read_csv($2, all_varchar = true) AS today FULL JOIN before USING (sku)
              WHERE today.sku IS NULL OR was IS DISTINCT FROM hash({listed()})
            ) TO '{changes.name}' (HEADER false)""",
        [old_file, new_file],
    )
    script = f"""
        CREATE TEMP TABLE changes AS SELECT sku, {listed()}, active FROM rival.items LIMIT 0;
        \\copy changes FROM '{changes.name}' csv
        ANALYZE changes;
        INSERT INTO rival.items SELECT 1, * FROM changes WHERE active
          ON CONFLICT (catalog_id, sku) DO UPDATE SET ({listed()}, active) = ({listed("excluded.")}, true);
        UPDATE rival.items i SET active = false FROM changes c WHERE NOT c.active AND (i.catalog_id, i.sku) = (1, c.sku);
        INSERT INTO rival.changes (sku) SELECT sku FROM changes;
    """
    psql = ["psql", url, "--no-psqlrc", "--quiet", "--single-transaction", "--set", "ON_ERROR_STOP=1", "--file", "-"]
    subprocess.run(psql, input=script, text=True, check=True)
