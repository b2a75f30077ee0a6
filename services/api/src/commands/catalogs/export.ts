import { once } from 'node:events';
import {
  inSnapshot,
  ItemModel,
  lineFormatOf,
  loadCatalog,
  membersWriter,
  readItems,
  type Catalog,
  type Item,
  type ItemFilter,
} from '@feedwright/catalog';
import { versionBase } from '@feedwright/outbox';
import { catchUpEvents, currentCursor } from '@feedwright/subscriptions';
import { exportText } from '@feedwright/values';
import pLimit, { type LimitFunction } from 'p-limit';
import { spreadsheet } from '../../spreadsheets/spreadsheet';
import { command, type Context } from '../command';

/** Each holds a connection for as long as its reader takes, and imports need the others. */
const SNAPSHOTS_AT_ONCE_MAX = 6;
/** So that one tenant's slow readers do not keep every other tenant waiting. */
const SNAPSHOTS_PER_TENANT_MAX = 3;
const sharedSlots = pLimit(SNAPSHOTS_AT_ONCE_MAX);
const slotsByTenant = new Map<string, LimitFunction>();

function inSnapshotSlot(tenant: string, work: () => Promise<void>): Promise<void> {
  const ownSlots = slotsByTenant.get(tenant) ?? pLimit(SNAPSHOTS_PER_TENANT_MAX);
  slotsByTenant.set(tenant, ownSlots);
  return ownSlots(() => sharedSlots(work));
}

const OWN_COLUMNS = ['_supplier', '_active', '_version'];

export const exportCatalog = command(
  'GET /v1/catalogs/{catalog}/export',
  async (context, { catalog: name, format, ...filter }) => {
    const catalog = await loadCatalog(context.database, context.caller.tenant, name);
    await catchUpEvents(context.database, catalog);
    const { cursor, items } = await openSnapshot(context, catalog, filter);
    const headers = [...Object.keys(catalog.definition.fields), ...OWN_COLUMNS];
    const body =
      format === 'jsonl'
        ? jsonLines(catalog, items)
        : await spreadsheet(format, headers, textRows(catalog, items), context.signal);
    return { name, format, cursor, body };
  },
);

/** The cursor is needed before the items, and must come from the same snapshot. It stays open until `signal`. */
function openSnapshot(
  { database, signal }: Context,
  catalog: Catalog,
  filter: ItemFilter,
): Promise<{ cursor: string; items: AsyncIterable<Item[]> }> {
  return new Promise((resolve, reject) => {
    inSnapshotSlot(catalog.tenant, () =>
      inSnapshot(
        database,
        { tenant: catalog.tenant, catalog: catalog.name },
        async (tx) => {
          const cursor = await currentCursor(tx, { tenant: catalog.tenant, catalog: catalog.name });
          resolve({ cursor, items: asPublished(readItems(tx, catalog, filter), await versionBase(tx)) });
          if (!signal.aborted) await once(signal, 'abort');
        },
        signal,
      ),
    ).catch(reject);
  });
}

/** With the versions that events carry. */
async function* asPublished(batches: AsyncIterable<Item[]>, base: number): AsyncIterable<Item[]> {
  for await (const items of batches) {
    for (const item of items) item.version += base;
    yield items;
  }
}

async function* jsonLines({ definition }: Catalog, batches: AsyncIterable<Item[]>): AsyncIterable<string> {
  const model = new ItemModel(definition, true);
  const membersOf = membersWriter(lineFormatOf(model).types, model.fieldNames);
  for await (const items of batches) {
    let text = '';
    for (const { values, supplier, active, version } of items)
      text += `{${membersOf(values)},"_supplier":${JSON.stringify(supplier)},"_active":${active},"_version":${version}}\n`;
    yield text;
  }
}

async function* textRows(
  { definition }: Catalog,
  batches: AsyncIterable<Item[]>,
): AsyncIterable<(string | null)[][]> {
  const fields = Object.values(definition.fields);
  for await (const items of batches) {
    yield items.map(({ values, supplier, active, version }) => {
      const row = fields.map((field, place) => exportText(field, values[place] ?? null));
      row.push(supplier, String(active), String(version));
      return row;
    });
  }
}
