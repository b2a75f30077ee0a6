import { isDeepStrictEqual } from 'node:util';
import { decodeLine, KEY_SEPARATOR, LF, Refusal, type Page, type Value } from '@feedwright/contracts';
import { quoteText, sqlStateOf, type Database, type Session } from '@feedwright/database';
import { ItemLines } from '../change-log/item-lines';
import type { Catalog } from '../definitions/registry';
import { pageOf, readCursor, type Paging } from '../page';
import { bindingOf, isCaseInsensitive } from '../table/binding';
import { openTable, type CatalogTable } from '../table/open-table';
import { inSnapshot } from '../table/snapshot';
import { identitiesNamedBy, searchCondition } from './search';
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

const SCOPE_IDS = `
  SELECT coalesce(jsonb_object_agg(supplier, id), '{}')::text AS ids,
    (jsonb_object_agg(supplier, version_offset) FILTER (WHERE version_offset > 0))::text AS offsets
  FROM feedwright.scopes WHERE catalog_id = $1`;

/** Which items a list shows, and so which its export holds. */
export interface ItemFilter {
  /** Inactive ones too. */
  all: boolean;
  supplier?: string;
  search?: string;
}

interface Selection extends ItemFilter {
  /** The table, or a query for a part of it. */
  source?: string;
  range?: string;
  limit?: number;
}

const ofSupplier = (table: CatalogTable, { supplier }: Pick<ItemFilter, 'supplier'>): string =>
  supplier === undefined ? 'true' : `${table.supplier} = ${quoteText(supplier)}`;

async function itemsSql(
  tx: Session,
  table: CatalogTable,
  { all, supplier, search, source = table.name, range = 'true', limit }: Selection,
): Promise<string> {
  const { ids, offsets } = await tx.one<{ ids: string; offsets: string | null }>(SCOPE_IDS, [
    table.catalog.id,
  ]);
  const offset = offsets ? `coalesce((${quoteText(offsets)}::jsonb->>${table.supplier})::integer, 0)` : '0';
  // COPY takes no parameters. LATERAL with a LIMIT probes the index, whatever the statistics say.
  const withState = `LEFT JOIN LATERAL (
    SELECT version, notes FROM feedwright.item_states
    WHERE identity = ${table.identity} AND scope_id = (${quoteText(ids)}::jsonb->>${table.supplier})::integer LIMIT 1) AS s ON true`;
  const active = table.activeColumn ? table.active : `s.notes->'inactive' IS NULL`;
  const conditions = [ofSupplier(table, { supplier }), range, searchCondition(table, search)];
  const where = `WHERE ${[table.inScope(), all ? 'true' : active, ...conditions].join(' AND ')}`;
  // A page is chosen before its states are looked up, unless they say which items are active.
  const page = `SELECT t.* FROM ${source} t ${all || table.activeColumn ? '' : withState} ${where} ORDER BY ${orderOf(table)}`;
  const from = limit ? `(${page} LIMIT ${limit}) t ${withState}` : `${source} t ${withState} ${where}`;
  return `
    SELECT ${table.columns.map(({ read }) => read).join(', ')},
      ${table.supplier}, (${active})::text, (coalesce(s.version, 1) + ${offset})::text, coalesce(s.notes->>'overrides', '')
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

/** The items, ordered by supplier and key. A reader that leaves early must end the connection. */
export async function* readItems(tx: Session, catalog: Catalog, filter: ItemFilter): AsyncIterable<Item[]> {
  const sql = await itemsSql(tx, (await openTable(tx, catalog)).joined(), filter);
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
const FIRST_LOOK_ROWS = 10_000;

/** Of a table that Feedwright created, it is known that the primary key has the order of the pages. */
const hasOrderedIndex = ({ definition, family }: CatalogTable): boolean =>
  !definition.table && !family.link && !definition.key.some((field) => isCaseInsensitive(definition, field));

/** A page of items by supplier and key, but those whose whole key is the search come first. */
export function findItems(
  database: Database,
  catalog: Catalog,
  { after, limit, ...filter }: ItemFilter & Paging,
): Promise<Page<Item>> {
  return inSnapshot(database, { tenant: catalog.tenant, catalog: catalog.name }, async (tx) => {
    const own = await openTable(tx, catalog);
    const cursorOf = (item: Item): string[] => [item.supplier, ...own.model.keyOf(item.values)];
    const placeIn = (items: Item[], cursor: string[] | undefined): number =>
      items.findIndex((item) => isDeepStrictEqual(cursorOf(item), cursor));

    const cursor = readCursor(after, 1 + catalog.definition.key.length);
    const exact = await exactMatches(tx, own, filter);
    const isPastExact = cursor !== undefined && placeIn(exact, cursor) < 0;
    const others = await itemsAfter(tx, own.joined(), filter, {
      cursor: isPastExact ? cursor : undefined,
      count: limit + 1 + exact.length,
    });
    const items = [
      ...(isPastExact ? [] : exact.slice(placeIn(exact, cursor) + 1)),
      ...others.filter((item) => placeIn(exact, cursorOf(item)) < 0),
    ];
    return pageOf(
      items.map((item) => ({ item, cursor: cursorOf(item) })),
      limit,
    );
  });
}

const SUPPLIERS = `
  SELECT id, supplier, ARRAY(SELECT identity FROM feedwright.item_states WHERE scope_id = id AND identity = ANY ($3)) AS changed
  FROM feedwright.scopes WHERE catalog_id = $1 AND supplier = coalesce($2, supplier)`;

async function exactMatches(tx: Session, table: CatalogTable, filter: ItemFilter): Promise<Item[]> {
  const identities = filter.search ? identitiesNamedBy(table, filter.search) : [];
  if (identities.length === 0) return [];
  const scopes = await tx.rows<{ id: number; supplier: string; changed: string[] }>(SUPPLIERS, [
    table.catalog.id,
    filter.supplier,
    identities,
  ]);
  if (scopes.length === 0) return [];
  const { identityOf } = table.model;
  const [probes, wanted]: [string[], string[][]] = [[], []];
  for (const { id, supplier, changed } of scopes) {
    // An old key finds the item that has been renamed from it.
    const present = new Set(identities);
    for (const identity of changed)
      present.add(
        identityOf(await new ItemLines(tx, id, identityOf).presentKey(identity.split(KEY_SEPARATOR))),
      );
    probes.push(`
      SELECT found.* FROM unnest($${wanted.push([...present])}::text[]) AS wanted (identity),
        LATERAL (SELECT t.* ${table.probe(supplier, 'wanted.identity')}) AS found`);
  }
  const selection = { ...filter, search: undefined, source: `(${probes.join(' UNION ALL ')})` };
  return (await tx.tuples<Row>(await itemsSql(tx, table, selection), wanted)).map(itemOf);
}

async function itemsAfter(
  tx: Session,
  table: CatalogTable,
  filter: ItemFilter,
  { cursor, count }: { cursor: string[] | undefined; count: number },
): Promise<Item[]> {
  const keys = sortKeys(table);
  const range = cursor
    ? `(${orderOf(table)}) > (${keys.map(({ type }, part) => `$${part + 1}::${type}`).join()})`
    : 'true';
  async function read(source?: string): Promise<Item[]> {
    const sql = await itemsSql(tx, table, { ...filter, source, range, limit: count });
    return (await tx.tuples<Row>(sql, cursor).catch(refuseBadCursor)).map(itemOf);
  }
  if (!filter.search || !hasOrderedIndex(table)) return read();

  // PostgreSQL expects any search to fill its page at once, and so follows the index to the end if it must.
  // For a rare term it takes half as long to read the table as it lies, in parallel.
  const first = await read(`(
    SELECT t.* FROM ${table.name} t WHERE ${ofSupplier(table, filter)} AND ${range}
    ORDER BY ${orderOf(table)} LIMIT ${FIRST_LOOK_ROWS})`);
  if (first.length === count) return first;
  await tx.run('SET LOCAL enable_indexscan = off');
  return read();
}

function refuseBadCursor(error: unknown): never {
  throw sqlStateOf(error)?.startsWith('22')
    ? new Refusal('request.invalid', 'The cursor or search cannot be read.')
    : error;
}
