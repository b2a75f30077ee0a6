import {
  findItems,
  inSnapshot,
  itemHistory,
  ItemModel,
  jsonValueOf,
  lookUpItems,
  openTable,
  readScope,
  valueOrigins,
  type Catalog,
  type Item,
} from '@feedwright/catalog';
import { Refusal, type ItemView } from '@feedwright/contracts';
import { feedsMergingInto } from '@feedwright/offers';
import { command } from '../command';
import { currentCatalog } from './current';
import { fieldOf, keyOfItem, storedKey } from './typed-values';
import { withWinningOffers } from './winning-offers';

/** Each entry of a merged item costs a read of that merge's file. */
const MERGED_ENTRIES_MAX = 50;

function viewerOf({ definition }: Catalog): (item: Item) => ItemView {
  const model = new ItemModel(definition, true);
  const fields = Object.entries(definition.fields);
  return ({ supplier, active, version, overridden, values }) => {
    const named: ItemView['values'] = {};
    fields.forEach(([name, field], place) => (named[name] = jsonValueOf(field, values[place] ?? null)));
    return { supplier, active, version, overridden, key: model.keyOf(values), values: named };
  };
}

export const searchItems = command(
  'GET /v1/catalogs/{catalog}/items',
  async (context, { catalog: name, ...query }) => {
    const catalog = await currentCatalog(context, name);
    const { items, next } = await findItems(context.database, catalog, query);
    return { items: items.map(viewerOf(catalog)), next };
  },
);

export const showItem = command(
  'GET /v1/catalogs/{catalog}/item',
  async (context, { supplier, ...input }) => {
    const catalog = await currentCatalog(context, input.catalog);
    const key = await keyOfItem(context, catalog, { supplier, key: input.key });
    const of = { tenant: catalog.tenant, catalog: catalog.name };
    const [item] = await inSnapshot(context.database, of, async (tx) => {
      const table = await openTable(tx, catalog);
      return lookUpItems(tx, await readScope(tx, table, supplier), [table.model.identityOf(key)]);
    });
    if (!item?.values) throw new Refusal('not_found', `${supplier} has no such item in ${catalog.name}.`);

    const { values, active, version, notes } = item;
    const overrides = Object.entries(notes?.overrides ?? {}).map(([field, note]) => ({
      field,
      supplierValue: note.supplier,
      supplierChanged: note.supplier !== note.original,
    }));
    const overridden = overrides.map(({ field }) => field);
    return { ...viewerOf(catalog)({ supplier, active, version, values, overridden }), overrides };
  },
);

export const readHistory = command('GET /v1/catalogs/{catalog}/history', async (context, input) => {
  const { database } = context;
  const { supplier, field, after, limit } = input;
  const catalog = await currentCatalog(context, input.catalog);
  const name = { supplier, key: await storedKey(context, catalog, input) };
  if (field !== undefined) fieldOf(catalog, field);
  const mergedBy = await feedsMergingInto(database, catalog, supplier);
  const fields = field === undefined ? Object.keys(catalog.definition.fields) : [field];
  const page = input.current
    ? { items: await valueOrigins(database, catalog, { ...name, fields }), next: null }
    : await itemHistory(database, catalog, {
        ...name,
        field,
        before: after,
        limit: mergedBy.length > 0 ? Math.min(limit, MERGED_ENTRIES_MAX) : limit,
      });
  if (mergedBy.length === 0) return page;
  return { ...page, items: await withWinningOffers(context, page.items), mergedBy };
});
