import { findItems, itemHistory, jsonValueOf } from '@feedwright/catalog';
import { command } from '../command';
import { currentCatalog } from './current';
import { typedKey } from './typed-values';

export const searchItems = command(
  'GET /v1/catalogs/{catalog}/items',
  async (context, { catalog: name, ...query }) => {
    const catalog = await currentCatalog(context, name);
    const fields = Object.entries(catalog.definition.fields);
    const keyPlaces = catalog.definition.key.map((part) => fields.findIndex(([field]) => field === part));
    const { items, next } = await findItems(context.database, catalog, query);
    return {
      items: items.map(({ values, ...item }) => ({
        ...item,
        key: keyPlaces.map((place) => values[place] ?? ''),
        values: Object.fromEntries(
          fields.map(([name, field], place) => [name, jsonValueOf(field, values[place] ?? null)]),
        ),
      })),
      next,
    };
  },
);

export const readHistory = command('GET /v1/catalogs/{catalog}/history', async (context, input) => {
  const { supplier, after, limit } = input;
  const catalog = await currentCatalog(context, input.catalog);
  return itemHistory(context.database, catalog, {
    supplier,
    key: typedKey(catalog, input.key),
    before: after,
    limit,
  });
});
