import { Refusal, type Override, type Value } from '@feedwright/contracts';
import { sqlStateOf, type Database, type Session } from '@feedwright/database';
import { readAhead } from '@feedwright/runtime';
import { keyObject } from '../change-log/change';
import type { Catalog } from '../definitions/registry';
import { pageOf, readCursor, type Page } from '../page';
import { bindingOf } from '../table/binding';
import { openTable, type CatalogTable } from '../table/open-table';
import type { Notes } from './item-model';
import { lookUpItems } from './look-up';
import { readScope } from './scopes';

export interface Item {
  supplier: string;
  active: boolean;
  version: number;
  /** In the order of the definition's fields. */
  values: Value[];
  overridden: string[];
}

type Row = [
  supplier: string,
  active: boolean,
  version: number | null,
  notes: Notes | null,
  ...values: Value[],
];

const EXPORT_BATCH_ROWS = 5_000;

function sortKeys(table: CatalogTable): { sql: string; type: string }[] {
  const key = table.definition.key.map((field) => table.column(field));
  const supplier = bindingOf(table.catalog).supplierColumn ? `${table.supplier} COLLATE "C"` : table.supplier;
  return [
    { sql: supplier, type: 'text' },
    ...key.map(({ quoted, shape }) => ({
      sql: `t.${quoted}${shape.category === 'S' ? ' COLLATE "C"' : ''}`,
      type: shape.type,
    })),
  ];
}

function itemsSql(table: CatalogTable, all: boolean, conditions: string[] = []): string {
  const active = table.activeColumn ? table.active : `s.notes->'inactive' IS NULL`;
  return `
    SELECT ${table.supplier}, ${active}, s.version, s.notes, ${table.columns.map(({ read }) => read).join(', ')}
    FROM ${table.name} t
    LEFT JOIN LATERAL (
      SELECT version, notes FROM feedwright.item_states
      WHERE identity = ${table.identity} AND scope_id = ($1::jsonb->>${table.supplier})::integer LIMIT 1) AS s ON true
    WHERE ${[table.inScope(), all ? 'true' : active, ...conditions].join(' AND ')}
    ORDER BY ${sortKeys(table)
      .map(({ sql }) => sql)
      .join(', ')}`;
}

const SCOPE_IDS = `SELECT coalesce(jsonb_object_agg(supplier, id), '{}') AS ids FROM feedwright.scopes WHERE catalog_id = $1`;
const scopeIds = async (tx: Session, catalog: Catalog): Promise<object> =>
  (await tx.one<{ ids: object }>(SCOPE_IDS, [catalog.id])).ids;

const NONE: string[] = [];

function itemOf([supplier, active, version, notes, ...values]: Row): Item {
  return {
    supplier,
    active,
    version: version ?? 1,
    values,
    overridden: notes?.overrides ? Object.keys(notes.overrides) : NONE,
  };
}

/** Every item, ordered by supplier and key. */
export async function* readItems(
  tx: Session,
  catalog: Catalog,
  { all }: { all: boolean },
): AsyncIterable<Item[]> {
  const sql = itemsSql(await openTable(tx, catalog), all);
  for await (const rows of readAhead(tx.batches<Row>(sql, [await scopeIds(tx, catalog)], EXPORT_BATCH_ROWS)))
    yield rows.map(itemOf);
}

interface Paging {
  supplier?: string;
  after?: string;
  limit: number;
}

export function findItems(
  database: Database,
  catalog: Catalog,
  { all, supplier, search, after, limit }: Paging & { all: boolean; search?: string },
): Promise<Page<Item>> {
  return database.transaction(async (tx) => {
    const table = await openTable(tx, catalog);
    const values: unknown[] = [await scopeIds(tx, catalog)];
    const bound = (value: unknown): string => `$${values.push(value)}`;
    const keys = sortKeys(table);
    const cursor = readCursor(after, keys.length);
    const searched = table.columns.filter(
      ({ name, field }) => ['text', 'gtin'].includes(field.type) || table.definition.key.includes(name),
    );

    const conditions: string[] = [];
    if (supplier !== undefined) conditions.push(`${table.supplier} = ${bound(supplier)}`);
    if (cursor) {
      conditions.push(
        `(${keys.map(({ sql }) => sql).join()}) > (${keys.map(({ type }, part) => `${bound(cursor[part])}::${type}`).join()})`,
      );
    }
    if (search) {
      // Folding only ASCII is several times as fast, and enough for an ASCII search.
      const collation = /^[ -~]*$/.test(search) ? '"C"' : '"und-x-icu"';
      const text = `concat_ws(chr(31), ${searched.map(({ read }) => `${read} COLLATE ${collation}`).join()})`;
      conditions.push(`strpos(lower(${text}), ${bound(search.toLowerCase())}) > 0`);
    }
    const rows = await tx
      .tuples<Row>(`${itemsSql(table, all, conditions)} LIMIT ${bound(limit + 1)}`, values)
      .catch(refuseBadCursor);
    return pageOf(
      rows.map(itemOf).map((item) => ({ item, cursor: [item.supplier, ...table.model.keyOf(item.values)] })),
      limit,
    );
  });
}

function refuseBadCursor(error: unknown): never {
  throw sqlStateOf(error)?.startsWith('22')
    ? new Refusal('request.invalid', 'The cursor or search cannot be read.')
    : error;
}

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
  }: Paging & { field?: string; supplierChanged?: boolean },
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
      for (const [index, { identity, ...override }] of own.entries()) {
        const values = items[index]?.values ?? [];
        const key = keyObject(table.definition.key, table.model.keyOf(values));
        const value = values[table.model.indexOf(override.field)] ?? null;
        found.push({ item: { ...override, key, value }, cursor: [name, identity, override.field] });
      }
    }
    return pageOf(found, limit);
  };
  return database.transaction(list, { snapshot: true });
}
