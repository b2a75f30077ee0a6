import { prepared, type Queryable, type Session } from '@feedwright/database';
import { readPartitions, WRITE_TARGET_SQL, type Partition, type WriteTarget } from './partitions';

export interface ColumnShape {
  name: string;
  /** Without a length or domain, because an explicit cast to `varchar(5)` cuts text silently. */
  type: string;
  /** As the table declares it, for messages. */
  declared: string;
  /** PostgreSQL's type category: S for strings, E for enums, N for numbers. */
  category: string;
  /** Holds a string's length, or a number's precision and scale; -1 without. */
  modifier: number;
  labels: string[];
  notNull: boolean;
  default: string | null;
  /** A generated or `GENERATED ALWAYS` identity column. */
  computed: boolean;
  identity: boolean;
}

export interface TableShape extends WriteTarget {
  /** A table or a partitioned table that is no part of another, and takes no part in inheritance. */
  ordinary: boolean;
  partitions: Partition[];
  /** Those whose change a foreign key passes on to other rows. */
  cascadingColumns: string[];
  /** For each column, a text that changes whenever the column is altered. */
  columnStamps: Record<string, string>;
  rowSecurity: boolean;
  /** The columns by which row-level security hides rows from this role. */
  policyColumns: string[];
  /** Those that take different texts for equal: `citext`, or a collation that is not deterministic. */
  caselessColumns: string[];
  /** Of SELECT, INSERT and UPDATE, those that this role has. */
  rights: string[];
  hasRules: boolean;
  columns: ColumnShape[];
  /** The generated columns that are not stored, each with the columns that its `default` works it out from. */
  virtualColumns: { name: string; sources: string[] }[];
  uniqueIndexes: { name: string; columns: string[]; expressions: string | null }[];
  constraints: string[];
  /** Set on an assumed shape, whose `name` is a query: the empty table that has these columns. */
  standIn?: string;
}

const INSPECT = prepared(`
  SELECT ${WRITE_TARGET_SQL},
    current_setting('transaction_isolation') <> 'read committed' AS "inSnapshot",
    NOT relispartition AND (relkind = 'p'
      OR relkind = 'r' AND NOT EXISTS (SELECT FROM pg_inherits WHERE c.oid IN (inhrelid, inhparent))) AS ordinary,
    ARRAY(
      SELECT attname::text FROM pg_constraint JOIN pg_attribute ON attrelid = c.oid AND attnum = ANY (confkey)
      WHERE confupdtype IN ('c', 'n', 'd') AND confrelid = c.oid
        AND pg_constraint.oid IN (SELECT tgconstraint FROM pg_trigger WHERE tgrelid = c.oid)) AS "cascadingColumns",
    (SELECT json_object_agg(attname, attnum || '.' || xmin) FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0) AS "columnStamps",
    relrowsecurity AS "rowSecurity", relhasrules AS "hasRules",
    ARRAY(SELECT name FROM unnest('{SELECT,INSERT,UPDATE}'::text[]) AS name WHERE has_any_column_privilege(c.oid, name)) AS rights,
    ARRAY(
      SELECT DISTINCT attname::text FROM pg_policy p
      JOIN pg_depend ON classid = 'pg_policy'::regclass AND objid = p.oid AND refobjid = c.oid
      JOIN pg_attribute ON attrelid = c.oid AND attnum = refobjsubid
      WHERE polrelid = c.oid AND polcmd IN ('*', 'r') AND row_security_active(c.oid)
        AND EXISTS (SELECT FROM unnest(polroles) AS role WHERE role = 0 OR pg_has_role(role, 'USAGE'))) AS "policyColumns",
    ARRAY(
      SELECT attname::text FROM pg_attribute
      JOIN pg_type own ON own.oid = atttypid
      JOIN pg_collation ON pg_collation.oid = attcollation
      WHERE attrelid = c.oid
        AND (NOT collisdeterministic OR format_type(coalesce(nullif(typbasetype, 0), own.oid), -1) LIKE '%citext')) AS "caselessColumns",
    array_to_json(ARRAY(
      SELECT json_build_object(
        'name', attname, 'type', format_type(base.oid, -1), 'declared', format_type(atttypid, atttypmod),
        'category', base.typcategory, 'modifier', greatest(atttypmod, own.typtypmod),
        'labels', ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = base.oid ORDER BY enumsortorder),
        'notNull', attnotnull OR own.typnotnull,
        'default', (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = c.oid AND adnum = attnum),
        'computed', attgenerated <> '' OR attidentity = 'a', 'identity', attidentity <> '')
      FROM pg_attribute
      JOIN pg_type own ON own.oid = atttypid
      JOIN pg_type base ON base.oid = coalesce(nullif(own.typbasetype, 0), own.oid)
      WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum)) AS columns,
    array_to_json(ARRAY(
      SELECT json_build_object('name', v.attname, 'sources', ARRAY(
        SELECT source.attname FROM pg_attrdef d
        JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid AND refclassid = 'pg_class'::regclass AND refobjid = c.oid
        JOIN pg_attribute source ON source.attrelid = c.oid AND source.attnum = refobjsubid
        WHERE adrelid = c.oid AND adnum = v.attnum AND source.attnum <> v.attnum ORDER BY source.attnum))
      FROM pg_attribute v WHERE v.attrelid = c.oid AND v.attgenerated = 'v' AND NOT v.attisdropped)) AS "virtualColumns",
    array_to_json(ARRAY(
      SELECT json_build_object(
        'name', (SELECT relname FROM pg_class WHERE oid = indexrelid), 'expressions', pg_get_expr(indexprs, indrelid),
        'columns', ARRAY(SELECT attname FROM pg_attribute WHERE attrelid = c.oid AND attnum = ANY (indkey[0:indnkeyatts - 1]) ORDER BY attnum))
      FROM pg_index WHERE indrelid = c.oid AND indisunique AND indisvalid AND indpred IS NULL
      ORDER BY indexrelid)) AS "uniqueIndexes",
    -- PostgreSQL 18 lists NOT NULL here too. A plan's basis must not change with the server's version.
    ARRAY(SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = c.oid AND contype <> 'n' ORDER BY conname) AS constraints
  FROM pg_class c WHERE oid = to_regclass($1)`);

/** The table and all its partitions. */
export const writeTargetsOf = (shape: TableShape): WriteTarget[] => [shape, ...shape.partitions];

// Unlike pg_class, this function sees past the snapshot.
const IS_REWRITTEN = prepared(`
  SELECT FROM unnest($1::regclass[], $2::text[]) AS seen (name, file)
  WHERE coalesce(pg_relation_filenode(name), 0)::text <> file`);

export const rewritten = (name: string): Error =>
  new Error(`The table ${name} was rewritten just as it was to be read. Try again.`);

const assumed = new WeakMap<Queryable, Map<string, TableShape>>();

/** For a dry run: to the end of this transaction, whoever inspects the table finds it as it would be. */
export function assumeShape(tx: Session, name: string, shape: TableShape): void {
  assumed.set(tx, (assumed.get(tx) ?? new Map<string, TableShape>()).set(name, shape));
}

/** In a snapshot this also holds the table, and fails if the snapshot is too old to see its rows. */
export async function inspectTable(db: Queryable, name: string): Promise<TableShape | undefined> {
  const known = assumed.get(db)?.get(name);
  if (known) return known;
  const shape = await db.first<TableShape & { inSnapshot: boolean }>(INSPECT, [name]);
  if (!shape) return undefined;
  shape.partitions = shape.partitioned ? await readPartitions(db, shape.oid) : [];
  const holders = writeTargetsOf(shape).filter(({ partitioned }) => !partitioned);
  if (shape.partitioned)
    shape.estimatedRows = holders.reduce((rows, { estimatedRows }) => rows + Math.max(0, estimatedRows), 0);
  if (!shape.inSnapshot) return shape;
  await db.run(`SELECT FROM ${shape.name} LIMIT 0`);
  // A partition is named by its oid, since this role may have no right on its schema.
  const names = holders.map((holder) => (holder === shape ? holder.name : holder.oid));
  if (await db.first(IS_REWRITTEN, [names, holders.map(({ file }) => file)])) throw rewritten(shape.name);
  return shape;
}

const MODIFIER_HEADER = 4;

export const lengthOf = ({ modifier }: ColumnShape): number | undefined =>
  modifier < 0 ? undefined : modifier - MODIFIER_HEADER;

export function digitsOf({ type, modifier }: ColumnShape): { precision: number; scale: number } | undefined {
  if (type !== 'numeric' || modifier < 0) return undefined;
  return { precision: (modifier - MODIFIER_HEADER) >> 16, scale: (modifier - MODIFIER_HEADER) & 0x7ff };
}
