import { quoteName, quoteText, type Queryable } from '@feedwright/database';
import { INTEGER_BITS } from '../table/fit-field';
import type { ColumnShape } from '../table/inspect';
import type { CatalogTable } from '../table/open-table';
import { PARENT_KEY } from '../table/parent-link';

// A child's trigger logs its rows as they are, with the id of a parent that a cascade may already have deleted. It
// reads no other table, so no migration of one can make the application's writes fail. Whose the rows are is worked
// out when the log is read: from the parent's table, or else from the parent's own log. Before that log is forgotten,
// `handDown` writes the answer into the child's.

export const LOG = 'feedwright.outside_writes';

export const ofCatalog = ({ catalog }: CatalogTable): string =>
  `tenant = ${quoteText(catalog.tenant)} AND catalog = ${quoteText(catalog.name)}`;

/**
 * The condition that an entry is among those of a query. The log's statistics nearly always say that it is empty, so a
 * join would run that query again for each entry. IS TRUE makes it a subplan, which is run once and hashed.
 */
export const isAmong = (idsSql: string): string => `(id IN (${idsSql})) IS TRUE`;

/** Null for an id that was logged before its column got another type. */
export function asId(textSql: string, { type }: ColumnShape): string {
  if (type in INTEGER_BITS) return `CASE WHEN ${textSql} ~ '^-?[0-9]{1,19}$' THEN (${textSql})::bigint END`;
  if (type === 'uuid') return `CASE WHEN ${textSql} ~ '^[0-9a-f-]{36}$' THEN (${textSql})::uuid END`;
  return `(${textSql})::${type}`;
}

/** The parent's log, each entry with the `link` by which children refer to its row, and its `key`. */
export function loggedParents(parent: CatalogTable, target: ColumnShape): string {
  const { shape, read } = parent.joined().column(parent.definition.key[0] ?? '');
  return `(
    SELECT id, xid, supplier, sign, ${asId(`image->>${quoteText(target.name)}`, target)} AS link, ${read} AS key
    FROM ${logOf(parent)}, jsonb_to_record(image) AS t (${quoteName(shape.name)} ${shape.type}, ${PARENT_KEY} text)
    WHERE ${ofCatalog(parent)})`;
}

/** The log of outside writes. In a child's, each entry has its parent's supplier, if it has a parent, and key. */
export function logOf(table: CatalogTable): string {
  const { parent, link } = table.family;
  if (!parent || !link) return LOG;
  const parentId = asId(`w.image->>${quoteText(link.column.name)}`, link.target);
  const isKnown = `w.image ? '${PARENT_KEY}'`;
  return `(
    SELECT w.id, tenant, catalog, w.xid, at, actor, by_person, by_update, w.sign,
      CASE WHEN ${isKnown} THEN w.supplier ELSE coalesce(present.supplier, gone.supplier) COLLATE "default" END AS supplier,
      jsonb_build_object('${PARENT_KEY}', coalesce(present.key, gone.key)) || w.image AS image
    FROM ${LOG} w
    LEFT JOIN LATERAL (SELECT p.key, p.supplier FROM ${link.rows()} WHERE p.id = ${parentId} LIMIT 1) AS present ON true
    LEFT JOIN (
      SELECT DISTINCT ON (link) link, key, supplier FROM ${loggedParents(parent, link.target)} AS logged
      WHERE sign < 0 AND supplier IS NOT NULL ORDER BY link, id) AS gone ON gone.link = ${parentId}
    WHERE ${ofCatalog(table)}) AS outside_writes`;
}

/** The suppliers with writes in a child's log. It forgets those to rows that are no items: orphans, and other tenants'. */
export async function sortLog(tx: Queryable, table: CatalogTable): Promise<string[]> {
  const suppliers = await tx.tuples<[string]>(`
    WITH sorted AS MATERIALIZED (SELECT id, supplier FROM ${logOf(table)} WHERE ${ofCatalog(table)}),
      forgotten AS (DELETE FROM ${LOG} WHERE ${ofCatalog(table)} AND ${isAmong('SELECT id FROM sorted WHERE supplier IS NULL')})
    SELECT DISTINCT supplier FROM sorted WHERE supplier IS NOT NULL ORDER BY 1`);
  return suppliers.flat();
}
