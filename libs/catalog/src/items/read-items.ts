import { decodeLine, LF, Refusal, type Override, type Page, type Value } from '@feedwright/contracts';
import { quoteText, sqlStateOf, type Database, type Session } from '@feedwright/database';
import { keyObject } from '../change-log/change';
import type { Catalog } from '../definitions/registry';
import { pageOf, readCursor } from '../page';
import { bindingOf, isCaseInsensitive } from '../table/binding';
import { openTable, type CatalogTable } from '../table/open-table';
import { inSnapshot } from '../table/snapshot';
import { lookUpItems } from './look-up';
import { readScope } from './scopes';
import { wholeLines } from './whole-lines';

export interface Item {
  supplier: string;
  active: boolean;
  version: number;
  /** In the order of the definition's fields. */
  values: Value[];
  overridden: string[];
}

/** The fields' values, and then supplier, active, version and the overridden fields as JSON. All are text. */
type Row = Value[];

function sortKeys(table: CatalogTable): { sql: string; type: string }[] {
  const key = table.definition.key.map((field) => table.column(field));
  const supplier =
    bindingOf(table.catalog).supplierColumn || table.family.link
      ? `${table.supplier} COLLATE "C"`
      : table.supplier;
  return [
    { sql: supplier, type: 'text' },
    // A cursor holds the parent's key, never its id.
    ...key.map(({ quoted, shape, read, parentKeyShape }) =>
      parentKeyShape
        ? { sql: `${read} COLLATE "C"`, type: 'text' }
        : { sql: `t.${quoted}${shape.category === 'S' ? ' COLLATE "C"' : ''}`, type: shape.type },
    ),
  ];
}

const orderOf = (table: CatalogTable): string =>
  sortKeys(table)
    .map(({ sql }) => sql)
    .join(', ');

const SCOPE_IDS = `SELECT coalesce(jsonb_object_agg(supplier, id), '{}')::text AS ids FROM feedwright.scopes WHERE catalog_id = $1`;

interface Selection {
  all: boolean;
  /** The table, or a query for a part of it. */
  source?: string;
  conditions?: string[];
  limit?: string;
}

async function itemsSql(
  tx: Session,
  table: CatalogTable,
  { all, source = table.name, conditions = [], limit }: Selection,
): Promise<string> {
  const { ids } = await tx.one<{ ids: string }>(SCOPE_IDS, [table.catalog.id]);
  // COPY takes no parameters. LATERAL with a LIMIT probes the index, whatever the statistics say.
  const withState = `LEFT JOIN LATERAL (
    SELECT version, notes FROM feedwright.item_states
    WHERE identity = ${table.identity} AND scope_id = (${quoteText(ids)}::jsonb->>${table.supplier})::integer LIMIT 1) AS s ON true`;
  const active = table.activeColumn ? table.active : `s.notes->'inactive' IS NULL`;
  const where = `WHERE ${[table.inScope(), all ? 'true' : active, ...conditions].join(' AND ')}`;
  // A page is chosen before its states are looked up, unless they say which items are active.
  const page = `SELECT t.* FROM ${source} t ${all || table.activeColumn ? '' : withState} ${where} ORDER BY ${orderOf(table)}`;
  const from = limit ? `(${page} LIMIT ${limit}) t ${withState}` : `${source} t ${withState} ${where}`;
  return `
    SELECT ${table.columns.map(({ read }) => read).join(', ')},
      ${table.supplier}, (${active})::text, coalesce(s.version, 1)::text, coalesce(s.notes->>'overrides', '')
    FROM ${from} ORDER BY ${orderOf(table)}`;
}

const NONE: string[] = [];

function itemOf(values: Row): Item {
  const [overrides, version, active, supplier] = [values.pop(), values.pop(), values.pop(), values.pop()];
  return {
    supplier: supplier ?? '',
    active: active === 'true',
    version: Number(version),
    values,
    overridden: overrides ? Object.keys(JSON.parse(overrides)) : NONE,
  };
}

/** Every item, ordered by supplier and key. A reader that leaves early must end the connection. */
export async function* readItems(
  tx: Session,
  catalog: Catalog,
  { all }: { all: boolean },
): AsyncIterable<Item[]> {
  const sql = await itemsSql(tx, (await openTable(tx, catalog)).joined(), { all });
  // Where an index gives the order, rows flow from the start and none is written to disk.
  await tx.run('SET LOCAL enable_sort = off');
  for await (const bytes of wholeLines(tx.copyOut(`COPY (${sql}) TO STDOUT`))) {
    const items: Item[] = [];
    for (let start = 0; start < bytes.length;) {
      const end = bytes.indexOf(LF, start);
      items.push(itemOf(decodeLine(bytes.toString('utf8', start, end))));
      start = end + 1;
    }
    yield items;
  }
}

/** A common term fills its page from this many rows. */
const FIRST_LOOK_ROWS = 50_000;

/** Of a table that Feedwright created, it is known that the primary key has the order of the pages. */
const hasOrderedIndex = ({ definition, family }: CatalogTable): boolean =>
  !definition.table && !family.link && !definition.key.some((field) => isCaseInsensitive(definition, field));

function containsSql(table: CatalogTable, search: string, bound: (value: string) => string): string {
  const searched = table.columns.filter(
    ({ name, field }) => ['text', 'gtin'].includes(field.type) || table.definition.key.includes(name),
  );
  // Folding only ASCII is several times as fast, and enough for an ASCII search.
  const collation = /^[ -~]*$/.test(search) ? '"C"' : '"und-x-icu"';
  const text = `concat_ws(chr(31), ${searched.map(({ read }) => `${read} COLLATE ${collation}`).join()})`;
  return `strpos(lower(${text}), ${bound(search.toLowerCase())}) > 0`;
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
  return inSnapshot(database, { tenant: catalog.tenant, catalog: catalog.name }, async (tx) => {
    const table = (await openTable(tx, catalog)).joined();
    const values: unknown[] = [];
    const bound = (value: unknown): string => `$${values.push(value)}`;
    const keys = sortKeys(table);
    const cursor = readCursor(after, keys.length);

    const range = ['true'];
    if (supplier !== undefined) range.push(`${table.supplier} = ${bound(supplier)}`);
    if (cursor) {
      range.push(
        `(${keys.map(({ sql }) => sql).join()}) > (${keys.map(({ type }, part) => `${bound(cursor[part])}::${type}`).join()})`,
      );
    }
    const conditions = search ? [...range, containsSql(table, search, bound)] : range;
    const selection = { all, conditions, limit: bound(limit + 1) };
    const readPage = async (source?: string): Promise<Row[]> =>
      tx.tuples<Row>(await itemsSql(tx, table, { ...selection, source }), values).catch(refuseBadCursor);

    // PostgreSQL expects any search to fill its page at once, and so follows the index to the end if it must.
    // For a rare term it takes half as long to read the table as it lies, in parallel.
    const looksTwice = search && hasOrderedIndex(table);
    const firstRows = `(SELECT t.* FROM ${table.name} t WHERE ${range.join(' AND ')} ORDER BY ${orderOf(table)} LIMIT ${FIRST_LOOK_ROWS})`;
    let rows = await readPage(looksTwice ? firstRows : undefined);
    if (looksTwice && rows.length <= limit) {
      await tx.run('SET LOCAL enable_indexscan = off');
      rows = await readPage();
    }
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
  return inSnapshot(database, { tenant: catalog.tenant, catalog: catalog.name }, list);
}
