import type { Queryable } from '@feedwright/database';

export interface ForeignKey {
  name: string;
  /** The table that refers, qualified and quoted. */
  table: string;
  columns: string[];
  targetColumns: string[];
  /** What becomes of a row when the one that it refers to is deleted. */
  onDelete: 'refuses' | 'deletes' | 'alters';
  /** Whether this role can see every row that refers. */
  readable: boolean;
}

const namesOf = (table: string, numbers: string): string => `ARRAY(
  SELECT attname::text FROM unnest(${numbers}) WITH ORDINALITY AS listed (number, place)
  JOIN pg_attribute ON attrelid = ${table} AND attnum = number ORDER BY place)`;

const FOREIGN_KEYS_TO = `
  SELECT conname AS name, format('%s.%I', relnamespace::regnamespace, relname) AS table,
    ${namesOf('conrelid', 'conkey')} AS columns, ${namesOf('confrelid', 'confkey')} AS "targetColumns",
    CASE WHEN confdeltype = 'c' THEN 'deletes' WHEN confdeltype IN ('n', 'd') THEN 'alters' ELSE 'refuses' END AS "onDelete",
    has_schema_privilege(relnamespace, 'USAGE') AND has_table_privilege(conrelid, 'SELECT')
      AND NOT row_security_active(conrelid) AS readable
  FROM pg_constraint JOIN pg_class c ON c.oid = conrelid
  WHERE contype = 'f' AND confrelid = $1::oid AND conparentid = 0 ORDER BY 2, 1`;

export const foreignKeysTo = (db: Queryable, { oid }: { oid: string }): Promise<ForeignKey[]> =>
  db.rows(FOREIGN_KEYS_TO, [oid]);

/** Why Feedwright may not delete rows of this table, if it may not. */
export async function deletionFault(db: Queryable, shape: { oid: string }): Promise<string | undefined> {
  if (!(await db.first(`SELECT WHERE has_table_privilege($1::oid, 'DELETE')`, [shape.oid])))
    return "Grant DELETE on it to Feedwright's role.";
  for (const { name, table, onDelete, readable } of await foreignKeysTo(db, shape)) {
    if (onDelete === 'deletes')
      return `Through the foreign key ${name}, deleting a row would also delete rows of ${table} that no preview shows. Make it ON DELETE NO ACTION, or leave out missing.delete.`;
    if (onDelete === 'alters' && !readable)
      return `Through the foreign key ${name}, deleting a row would alter rows of ${table}, which Feedwright's role cannot all read. Make it ON DELETE NO ACTION, or leave out missing.delete.`;
  }
  return undefined;
}
