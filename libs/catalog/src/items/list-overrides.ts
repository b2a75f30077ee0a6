import type { Override, Page } from '@feedwright/contracts';
import type { Database, Queryable, Session } from '@feedwright/database';
import { keyObject } from '../change-log/change';
import type { Catalog } from '../definitions/registry';
import { pageOf, readCursor, type Paging } from '../page';
import { openTable } from '../table/open-table';
import { inSnapshot } from '../table/snapshot';
import { lookUpItems } from './look-up';
import { readScope } from './scopes';

const OVERRIDES = `
  SELECT scopes.supplier, found.* FROM feedwright.scopes, LATERAL (
    SELECT identity, o.key AS field, o.value->>'supplier' AS "supplierValue", changed AS "supplierChanged"
    FROM feedwright.item_states, jsonb_each(notes->'overrides') AS o,
         LATERAL (SELECT o.value->'supplier' <> o.value->'original' AS changed) AS since
    WHERE scope_id = scopes.id AND notes IS NOT NULL AND ($3::text IS NULL OR o.key = $3) AND (changed OR NOT $4)
      AND identity >= CASE WHEN scopes.supplier = $5 THEN $6 ELSE '' END
      AND (scopes.supplier <> $5 OR (identity, o.key COLLATE "C") > ($6, $7))
    ORDER BY identity, o.key COLLATE "C" LIMIT $8) AS found
  WHERE catalog_id = $1 AND ($2::text IS NULL OR scopes.supplier = $2) AND scopes.supplier COLLATE "C" >= $5
  ORDER BY scopes.supplier COLLATE "C", identity, field COLLATE "C" LIMIT $8`;

type OverrideRow = Omit<Override, 'key' | 'value'> & { identity: string };

export function listOverrides(
  database: Database,
  catalog: Catalog,
  {
    supplier,
    field,
    supplierChanged = false,
    after,
    limit,
  }: Paging & { supplier?: string; field?: string; supplierChanged?: boolean },
): Promise<Page<Override>> {
  const cursor = readCursor(after, 3) ?? ['', '', ''];
  const list = async (tx: Session): Promise<Page<Override>> => {
    const table = await openTable(tx, catalog);
    const rows = await tx.rows<OverrideRow>(OVERRIDES, [
      catalog.id,
      supplier,
      field,
      supplierChanged,
      ...cursor,
      limit + 1,
    ]);
    const found: { item: Override; cursor: string[] }[] = [];
    for (const name of new Set(rows.map((row) => row.supplier))) {
      const own = rows.filter((row) => row.supplier === name);
      const items = await lookUpItems(
        tx,
        await readScope(tx, table, name),
        own.map(({ identity }) => identity),
      );
      for (const [index, { identity, supplier, field, supplierValue, supplierChanged }] of own.entries()) {
        const values = items[index]?.values ?? [];
        const key = keyObject(table.definition.key, table.model.keyOf(values));
        const value = values[table.model.indexOf(field)] ?? null;
        found.push({
          item: {
            supplier,
            field,
            supplierValue: table.model.current(field, supplierValue),
            supplierChanged,
            key,
            value,
          },
          cursor: [name, identity, field],
        });
      }
    }
    return pageOf(found, limit);
  };
  return inSnapshot(database, { tenant: catalog.tenant, catalog: catalog.name }, list);
}

const COUNT_CONTRADICTED = `
  SELECT name AS catalog, sum(count)::integer AS count
  FROM feedwright.catalogs JOIN feedwright.scopes ON catalog_id = catalogs.id, LATERAL (
    SELECT count(*) FROM feedwright.item_states, jsonb_each(notes->'overrides') AS o
    WHERE scope_id = scopes.id AND notes IS NOT NULL AND o.value->'supplier' <> o.value->'original') AS found
  WHERE tenant = $1 AND count > 0 GROUP BY name ORDER BY name`;

/** For each catalog that has some, the overrides whose supplier's value has changed since. */
export const countEditsToReview = (
  db: Queryable,
  tenant: string,
): Promise<{ catalog: string; count: number }[]> => db.rows(COUNT_CONTRADICTED, [tenant]);
