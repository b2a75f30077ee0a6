import * as catalogs from '@feedwright/catalog';
import { KEY_BYTES_MAX, Refusal, type ImportView, type OverrideRequest } from '@feedwright/contracts';
import { receive, withNewImport } from '@feedwright/intake';
import { command, type Context } from '../command';
import { viewImport } from '../imports/view';
import { currentCatalog } from './current';
import { fieldOf, keyOfItem, typedKey, typedValue } from './typed-values';

export const listOverrides = command(
  'GET /v1/catalogs/{catalog}/overrides',
  async (context, { catalog: name, ...query }) => {
    const catalog = await currentCatalog(context, name);
    if (query.field !== undefined) fieldOf(catalog, query.field);
    return catalogs.listOverrides(context.database, catalog, query);
  },
);

export const setOverride = command('POST /v1/catalogs/{catalog}/overrides', async (context, input) => {
  const { field, value } = input;
  const catalog = await catalogs.loadCatalog(context.database, context.caller.tenant, input.catalog);
  const key = await keyOfItem(context, catalog, input);
  if (Array.isArray(value) && fieldOf(catalog, field).type !== 'list')
    throw new Refusal('request.invalid', `${field} is no list, so give its value as text.`);
  return propose(context, input, {
    action: 'set',
    key,
    field,
    value: typedValue(catalog, field, Array.isArray(value) ? JSON.stringify(value) : value),
  });
});

export const clearOverrides = command(
  'POST /v1/catalogs/{catalog}/overrides/clear',
  async (context, input) => {
    const { onlySupplierChanged } = input;
    return propose(context, input, {
      action: 'clear',
      ...(await selection(context, input)),
      onlySupplierChanged,
    });
  },
);

export const keepOverrides = command('POST /v1/catalogs/{catalog}/overrides/keep', async (context, input) =>
  propose(context, input, { action: 'keep', ...(await selection(context, input)) }),
);

interface Selection {
  key?: string[];
  field?: string;
}

async function selection(
  context: Context,
  { catalog: name, supplier, key, field }: Selection & { catalog: string; supplier: string },
): Promise<Selection> {
  const catalog = await catalogs.loadCatalog(context.database, context.caller.tenant, name);
  if (field !== undefined) fieldOf(catalog, field);
  return { key: key && (await keyOfItem(context, catalog, { supplier, key })), field };
}

export const renameItem = command('POST /v1/catalogs/{catalog}/renames', async (context, input) => {
  const catalog = await catalogs.loadCatalog(context.database, context.caller.tenant, input.catalog);
  const [key, to] = [await keyOfItem(context, catalog, input), typedKey(catalog, input.to)];
  if (Buffer.byteLength(to.join('')) > KEY_BYTES_MAX)
    throw new Refusal('request.invalid', `The new key is longer than ${KEY_BYTES_MAX} bytes.`);
  return propose(context, input, { action: 'rename', key, to });
});

async function propose(
  context: Context,
  { catalog, supplier }: { catalog: string; supplier: string },
  wanted: OverrideRequest,
): Promise<ImportView> {
  const { database, blobs, caller } = context;
  const started = await withNewImport(blobs, async ({ id, folder }) => {
    const request = await blobs.put(`${folder}override.json`, JSON.stringify(wanted));
    return database.transaction((tx) =>
      receive(tx, caller, id, { catalog, supplier, source: { kind: 'override', request } }),
    );
  });
  return viewImport(context, started);
}
