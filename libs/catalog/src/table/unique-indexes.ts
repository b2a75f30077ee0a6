import { prepared, type Queryable } from '@feedwright/database';
import type { CatalogTable } from './open-table';

/** A unique index of any kind: partial, on expressions, or behind a constraint. */
export interface UniqueIndex {
  name: string;
  /** What must be unique. `sql` names columns without a table; `column` is null for an expression. */
  parts: { sql: string; column: string | null }[];
  /** Which rows it holds. */
  predicate: string;
  /** Every column that the parts or the predicate name. */
  columns: string[];
  nullsAreEqual: boolean;
  deferrable: boolean;
}

// An index's expressions and predicate show in pg_depend. A constraint's index has only its constraint there.
const UNIQUE_INDEXES = prepared(`
  SELECT relname AS name, coalesce(pg_get_expr(indpred, indrelid), 'true') AS predicate, used.columns,
    coalesce((to_jsonb(i)->>'indnullsnotdistinct')::boolean, false) AS "nullsAreEqual", NOT indimmediate AS deferrable,
    array_to_json(ARRAY(
      SELECT json_build_object(
        'sql', format('(%s)', pg_get_indexdef(indexrelid, place + 1, false))
          || coalesce(' COLLATE ' || nullif(indcollation[place], 0)::regcollation, ''),
        'column', (SELECT attname FROM pg_attribute WHERE attrelid = indrelid AND attnum = indkey[place]))
      FROM generate_series(0, indnkeyatts - 1) AS place ORDER BY place)) AS parts
  FROM pg_index i JOIN pg_class c ON c.oid = indexrelid, LATERAL (
    SELECT array_agg(attname::text ORDER BY attnum) AS columns,
      bool_and(has_column_privilege(attrelid, attnum, 'SELECT') AND attgenerated = '') AS knowable
    FROM pg_attribute WHERE attrelid = indrelid AND attnum > 0 AND (attnum = ANY (indkey[0:indnkeyatts - 1]) OR attnum IN (
      SELECT refobjsubid FROM pg_depend
      WHERE classid = 'pg_class'::regclass AND objid = indexrelid AND refclassid = 'pg_class'::regclass AND refobjid = indrelid
        AND (indexprs IS NOT NULL OR indpred IS NOT NULL)))) AS used
  WHERE indrelid = $1::oid AND indisunique AND indisvalid AND knowable ORDER BY relname`);

/** Those whose values can be known before a write: none of their columns is generated, or hidden from this role. */
export const readUniqueIndexes = (db: Queryable, { shape }: CatalogTable): Promise<UniqueIndex[]> =>
  db.rows(UNIQUE_INDEXES, [shape.oid]);
