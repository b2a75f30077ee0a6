import type { Queryable } from '@feedwright/database';
import type { LineFormat } from '../change-log/change';
import { childCatalogs } from '../definitions/registry';
import { readWatch } from '../outside/watch';
import { loggedColumns } from '../table/binding';
import { triggerNames } from '../table/capture-trigger';
import type { CatalogTable } from '../table/open-table';

// It lists what `carry-over.ts` knows how to make again, so that whatever a later PostgreSQL adds is a hindrance too.
const NOT_CARRIED = `
  SELECT coalesce(
    (SELECT pg_describe_object('pg_class'::regclass, ev_class, 0) FROM pg_rewrite
     WHERE classid = 'pg_rewrite'::regclass AND oid = objid AND rulename = '_RETURN'),
    pg_describe_object(classid, objid, 0)) AS name
  FROM pg_class c JOIN pg_type own ON own.oid = c.reltype
  CROSS JOIN LATERAL (
    SELECT * FROM pg_depend WHERE refclassid = 'pg_class'::regclass AND refobjid = c.oid
    UNION ALL SELECT * FROM pg_depend WHERE refclassid = 'pg_type'::regclass AND refobjid IN (own.oid, own.typarray) OFFSET 0) AS d
  WHERE c.oid = $1::oid AND deptype <> 'i' AND NOT CASE classid
    WHEN 'pg_class'::regclass THEN EXISTS (SELECT FROM pg_index WHERE indexrelid = objid AND indrelid = c.oid AND indisvalid)
    WHEN 'pg_attrdef'::regclass THEN EXISTS (SELECT FROM pg_attrdef WHERE oid = objid AND adrelid = c.oid)
    WHEN 'pg_policy'::regclass THEN EXISTS (SELECT FROM pg_policy WHERE oid = objid AND polrelid = c.oid)
    WHEN 'pg_trigger'::regclass THEN EXISTS (SELECT FROM pg_trigger WHERE oid = objid AND tgrelid = c.oid AND tgname = ANY ($2))
    WHEN 'pg_constraint'::regclass THEN EXISTS (
      SELECT FROM pg_constraint WHERE oid = objid AND conrelid = c.oid
        AND contype IN ('p', 'u', 'c', 'n') AND convalidated AND NOT condeferrable)
    WHEN 'pg_rewrite'::regclass THEN EXISTS (
      SELECT FROM pg_rewrite r JOIN pg_class v ON v.oid = ev_class
      WHERE r.oid = objid AND rulename = '_RETURN' AND v.relkind = 'v' AND v.relpersistence = 'p'
        AND pg_has_role(v.relowner, 'USAGE') AND has_schema_privilege(v.relnamespace, 'CREATE'))
    ELSE false END
  ORDER BY name LIMIT 1`;

// A session that has run such a function keeps the old row type in it, and fails until it connects again. PostgreSQL
// records no dependency for a function's body, so the text is searched for the table's name in a declaration or a cast.
const USES_ROW_TYPE = String.raw`
  SELECT p.oid::regprocedure::text AS name
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace, pg_proc p JOIN pg_language l ON l.oid = prolang
  WHERE c.oid = $1::oid AND lanname = 'plpgsql' AND pronamespace <> 'feedwright'::regnamespace
    AND replace(prosrc, '"', '') ~* format('(\mdeclare\M((?!\mbegin\M).)*\w\s+|::\s*)(%s\.)?%s\M(?!\.)', nspname, relname)
  ORDER BY name LIMIT 1`;

const PECULIARITY = `
  SELECT CASE
    WHEN EXISTS (SELECT FROM pg_publication_tables WHERE (schemaname, tablename) = (nspname, relname))
      THEN 'The table is in a publication, whose subscribers would not follow a switch.'
    WHEN EXISTS (SELECT FROM pg_replication_slots WHERE database = current_database() AND plugin <> 'pgoutput')
      THEN 'A logical replication slot reads this database, and would not follow a switch.'
    WHEN row_security_active(c.oid) THEN 'Row-level security may hide rows of the table from this role.'
    WHEN EXISTS (
      SELECT FROM (SELECT c.relacl UNION ALL SELECT attacl FROM pg_attribute WHERE attrelid = c.oid) AS lists (acl), aclexplode(acl)
      WHERE grantor <> c.relowner) THEN 'Someone other than its owner has granted rights on the table.'
    WHEN relpersistence <> 'p' OR reloftype <> 0
      OR EXISTS (SELECT FROM pg_seclabel WHERE classoid = 'pg_class'::regclass AND objoid = c.oid)
      OR EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
      THEN 'The table is unlogged or typed, has a security label, or belongs to an extension.'
    END AS reason
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = $1::oid`;

/** Why another table cannot take this one's place with nobody the wiser, if it cannot. */
export async function findHindrance(
  db: Queryable,
  table: CatalogTable,
  { fields }: LineFormat,
): Promise<string | undefined> {
  const { catalog, shape, capture } = table;
  if (catalog.definition.table || shape.partitioned) return 'Feedwright did not create the table.';
  if (!shape.owned) return 'This role does not own the table.';
  if (shape.subscribed) return 'Logical replication writes to the table.';
  if (table.family.parent || (await childCatalogs(db, catalog)).length > 0)
    return 'The catalog has a parent or children.';

  const { reason } = await db.one<{ reason: string | null }>(PECULIARITY, [shape.oid]);
  if (reason) return reason;
  const dependent = await db.first<{ name: string }>(NOT_CARRIED, [shape.oid, triggerNames(catalog)]);
  if (dependent) return `A switch cannot carry over ${dependent.name}.`;
  const user = await db.first<{ name: string }>(USES_ROW_TYPE, [shape.oid]);
  if (user) return `The function ${user.name} uses the table's row type, which a switch replaces.`;
  const numbered = shape.columns.find(({ identity }) => identity);
  if (numbered) return `A switch cannot carry over the numbers of the identity column ${numbered.name}.`;
  if (table.altersUpdates || table.altersInserts(fields))
    return 'The table fills in or converts values, which must be read back.';

  // The trigger's log tells which rows the application writes while the next version is built.
  if (!capture.whole || capture.outdated || (await readWatch(db, table)).strays.length > 0)
    return 'The trigger does not see every write to the table.';
  const logged = loggedColumns(catalog, shape);
  const unseen = shape.columns.find(({ name, computed }) => !computed && !logged.includes(name));
  return unseen && `The column ${unseen.name} is no field of the catalog, so a write to it could be missed.`;
}
