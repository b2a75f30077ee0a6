import type { Queryable } from '@feedwright/database';
import { schemaFor } from '../table/binding';
import { triggerSql } from '../table/capture-trigger';
import type { CatalogTable } from '../table/open-table';

// The statements that give a table's next version all that the present one has. PostgreSQL spells them itself.
// Each query gets the present table's oid as $1 and the next one's name as $2, and yields steps and statements.

/** No catalog's name starts with "_". */
export const nextNameOf = ({ catalog, shape }: CatalogTable): string =>
  `${schemaFor(catalog.tenant)}._next_${shape.oid}`;

const optionsOf = (list: string, prefix = ''): string =>
  `(SELECT string_agg(format('${prefix}%I = %L', option_name, option_value), ', ') FROM pg_options_to_table(${list}))`;
const roleOf = (oid: string): string => `CASE ${oid} WHEN 0 THEN 'PUBLIC' ELSE ${oid}::regrole::text END`;
const useTablespaceOf = (relation: string): string => `
  format('SET LOCAL default_tablespace = %L', coalesce((SELECT spcname FROM pg_tablespace WHERE oid = ${relation}.reltablespace), ''))`;

const FACTS = `
  WITH t AS (
    SELECT *, format('%s.%I', relnamespace::regnamespace, relname) AS name, $2::text AS next FROM pg_class WHERE oid = $1::oid
  ), indexes AS (
    SELECT *, '_next_' || indexrelid AS next FROM pg_index JOIN pg_class ON oid = indexrelid WHERE indrelid = $1::oid
  ), columns AS (
    SELECT * FROM pg_attribute WHERE attrelid = $1::oid AND attnum > 0 AND NOT attisdropped
  ), views AS (
    SELECT * FROM pg_class WHERE oid IN (
      SELECT ev_class FROM pg_depend JOIN pg_rewrite r ON classid = 'pg_rewrite'::regclass AND r.oid = objid
      WHERE refclassid = 'pg_class'::regclass AND refobjid = $1::oid))`;

const CREATE = `
  SELECT 1, ${useTablespaceOf('t')} FROM t
  UNION ALL SELECT 2, format('CREATE TABLE %s (LIKE %s INCLUDING ALL EXCLUDING INDEXES) USING %I', next, name, amname)
    || coalesce(' WITH (' || nullif(concat_ws(', ', ${optionsOf('t.reloptions')},
         ${optionsOf('(SELECT reloptions FROM pg_class WHERE oid = t.reltoastrelid)', 'toast.')}), '') || ')', '')
    FROM t JOIN pg_am ON pg_am.oid = relam
  UNION ALL SELECT 3, format('ALTER TABLE %s OWNER TO %s', next, relowner::regrole) FROM t
  UNION ALL SELECT 4, format('ALTER TABLE %s ALTER %I SET STATISTICS %s', next, attname, attstattarget) FROM t, columns
    WHERE attstattarget >= 0
  UNION ALL SELECT 4, format('ALTER TABLE %s ALTER %I SET (%s)', next, attname, ${optionsOf('attoptions')}) FROM t, columns
    WHERE attoptions IS NOT NULL`;

// In the order of their making, which a plan's basis covers.
const INDEX = `
  SELECT indexrelid, concat_ws(';', ${useTablespaceOf('i')},
    format('CREATE %sINDEX %I ON %s', is_unique, i.next, t.next) || substr(pg_get_indexdef(indexrelid),
      1 + length(format('CREATE %sINDEX %I ON %s', is_unique, i.relname, t.name))),
    (SELECT format('ALTER TABLE %s ADD %s USING INDEX %I', t.next, CASE contype WHEN 'p' THEN 'PRIMARY KEY' ELSE 'UNIQUE' END, i.next)
     FROM pg_constraint WHERE conrelid = t.oid AND conindid = indexrelid),
    (SELECT string_agg(format('ALTER INDEX %s.%I ALTER %s SET STATISTICS %s', t.relnamespace::regnamespace, i.next, attnum, attstattarget), ';')
     FROM pg_attribute WHERE attrelid = indexrelid AND attstattarget > 0),
    CASE WHEN indisclustered THEN format('ALTER TABLE %s CLUSTER ON %I', t.next, i.next) END,
    CASE WHEN indisreplident THEN format('ALTER TABLE %s REPLICA IDENTITY USING INDEX %I', t.next, i.next) END)
  FROM t, indexes i, LATERAL (SELECT CASE WHEN indisunique THEN 'UNIQUE ' END AS is_unique) AS kind`;

// A query locks a view before what it reads, so the newest view comes first. LOCK would take all their tables too.
const LOCK = `
  SELECT -oid::bigint, format('ALTER VIEW %s OWNER TO %s', oid::regclass, relowner::regrole) FROM views
  UNION ALL SELECT 0, format('LOCK TABLE %s', name) FROM t`;

const REPLACE = `
  SELECT 1, format('ALTER TABLE %s RENAME TO _last_%s; ALTER TABLE %s RENAME TO %I', name, oid, next, relname) FROM t
  UNION ALL SELECT 2, format('CREATE OR REPLACE VIEW %s%s AS %s', oid::regclass, ' WITH (' || ${optionsOf('reloptions')} || ')',
    pg_get_viewdef(oid)) FROM views
  UNION ALL SELECT 3, format('DROP TABLE %s._last_%s', relnamespace::regnamespace, oid) FROM t
  UNION ALL SELECT 4, format('ALTER INDEX %s.%I RENAME TO %I', relnamespace::regnamespace, next, relname) FROM indexes
  UNION ALL SELECT 5, format('ALTER TABLE %s %s', name, setting) FROM t, unnest(ARRAY[
      CASE relreplident WHEN 'f' THEN 'REPLICA IDENTITY FULL' WHEN 'n' THEN 'REPLICA IDENTITY NOTHING' END,
      CASE WHEN relrowsecurity THEN 'ENABLE ROW LEVEL SECURITY' END,
      CASE WHEN relforcerowsecurity THEN 'FORCE ROW LEVEL SECURITY' END]) AS setting WHERE setting IS NOT NULL
  UNION ALL SELECT 6, format('CREATE POLICY %I ON %s AS %s FOR %s TO %s%s%s', polname, name,
      CASE WHEN polpermissive THEN 'PERMISSIVE' ELSE 'RESTRICTIVE' END,
      CASE polcmd WHEN 'r' THEN 'SELECT' WHEN 'a' THEN 'INSERT' WHEN 'w' THEN 'UPDATE' WHEN 'd' THEN 'DELETE' ELSE 'ALL' END,
      (SELECT string_agg(${roleOf('role')}, ', ') FROM unnest(polroles) AS role),
      ' USING (' || pg_get_expr(polqual, t.oid) || ')', ' WITH CHECK (' || pg_get_expr(polwithcheck, t.oid) || ')')
    FROM t JOIN pg_policy ON polrelid = t.oid
  -- Default privileges may have given the new table rights that the old one lacks.
  UNION ALL SELECT 7, format('REVOKE ALL ON %s FROM %s', name, ${roleOf('grantee')})
    FROM t JOIN pg_class n ON n.oid = next::regclass, aclexplode(coalesce(n.relacl, acldefault('r', n.relowner)))
    WHERE n.relacl IS DISTINCT FROM t.relacl GROUP BY name, grantee
  UNION ALL SELECT 8, format('GRANT %s%s ON %s TO %s%s', privilege_type, ' (' || quote_ident(attname) || ')', name, ${roleOf('grantee')},
      CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
    FROM t, LATERAL (
      SELECT NULL::name, coalesce(t.relacl, acldefault('r', t.relowner)) FROM pg_class n
      WHERE n.oid = next::regclass AND n.relacl IS DISTINCT FROM t.relacl
      UNION ALL SELECT attname, attacl FROM columns) AS lists (attname, acl), aclexplode(acl)`;

const COMMENT = `
  SELECT 1, format('COMMENT ON %s %s IS %L', regexp_replace(object.type, '^table ', ''), object.identity, description)
  FROM (SELECT 'pg_class'::regclass::oid, $1::oid UNION SELECT 'pg_class'::regclass, indexrelid FROM indexes
        UNION SELECT classid, objid FROM pg_depend WHERE refclassid = 'pg_class'::regclass AND refobjid = $1::oid AND deptype = 'a'
       ) AS parts (classoid, objoid)
  JOIN pg_description USING (classoid, objoid), pg_identify_object(classoid, objoid, objsubid) AS object`;

const RIGHTS = `
  SELECT concat(relacl, ARRAY(SELECT attacl::text FROM pg_attribute WHERE attrelid = c.oid ORDER BY attnum)) AS rights
  FROM pg_class c WHERE oid = $1::oid`;

/** A text that changes with any GRANT or REVOKE on the table or its columns. It takes no lock. */
export const readRights = async (db: Queryable, { shape }: CatalogTable): Promise<string> =>
  (await db.one<{ rights: string }>(RIGHTS, [shape.oid])).rights;

async function statements(db: Queryable, table: CatalogTable, query: string): Promise<string[]> {
  const steps = await db.tuples<[unknown, string]>(`${FACTS} ${query} ORDER BY 1`, [
    table.shape.oid,
    nextNameOf(table),
  ]);
  return steps.map(([, sql]) => sql);
}

/** Makes the next version, without rows or indexes. */
export const createSql = (db: Queryable, table: CatalogTable): Promise<string[]> =>
  statements(db, table, CREATE);

export const indexSql = (db: Queryable, table: CatalogTable): Promise<string[]> =>
  statements(db, table, INDEX);

/** Each takes one lock that the switch needs, and changes nothing. */
export const lockSql = (db: Queryable, table: CatalogTable): Promise<string[]> => statements(db, table, LOCK);

/** Puts the next version in the table's place. Ask under the lock: grants and views can come at any time before. */
export async function replaceSql(db: Queryable, table: CatalogTable): Promise<string[]> {
  const { create, enableAlways } = triggerSql(table.catalog, { ...table.shape, triggers: [] });
  return [
    ...(await statements(db, table, REPLACE)),
    ...create,
    ...enableAlways,
    ...(await statements(db, table, COMMENT)),
  ];
}
