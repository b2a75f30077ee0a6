import { randomUUID } from 'node:crypto';
import { openPostgresBus } from '@feedwright/bus';
import { loadCatalog, readItems, saveCatalog } from '@feedwright/catalog';
import { catalogSchema, NO_COUNTS, subscriberSchema } from '@feedwright/contracts';
import { append } from '@feedwright/journal';
import { appendToOutbox } from '@feedwright/outbox';
import { readRelaySettings, startRelay } from '@feedwright/relay';
import { catchUpEvents, listSubscribers, readEvents, saveSubscriber } from '@feedwright/subscriptions';
import { createDatabase, testLog } from '@feedwright/testing/postgres';

const PRODUCTS = catalogSchema.parse({
  key: ['sku'],
  publish: ['price', 'stock'],
  fields: {
    sku: { type: 'text' },
    cost: { type: 'text' },
    price: { type: 'decimal', scale: 2 },
    stock: { type: 'integer' },
  },
});

const actor = { kind: 'operator', name: 'test' } as const;
const blob = { key: 'unused', bytes: 0, checksum: '' };

export const PLANNED = [
  { type: 'FileParsed', version: 1, basis: 'basis', parsed: blob },
  {
    type: 'RecordsValidated',
    version: 1,
    accepted: blob,
    report: blob,
    counts: { records: 2, accepted: 2, rejected: 0, ignored: 0 },
  },
  {
    type: 'PlanComputed',
    version: 1,
    planId: '0',
    planHash: 'h',
    counts: { ...NO_COUNTS, added: 2 },
    holds: [],
  },
];
export const RECONCILED = [
  ...PLANNED,
  { type: 'PlanApproved', version: 1, planHash: 'h', confirmed: [], actor },
  { type: 'ImportApplied', version: 1 },
  { type: 'ImportReconciled', version: 1, rowsChecked: 2 },
];

/** A database of its own. Plain SQL changes its catalogs, which gives real item events without a file. */
export async function openInstallation() {
  const { database, url, drop } = await createDatabase();
  const relays = [];
  let shops = 0;

  return {
    database,
    url,
    newShop: () => openShop(database, `shop${++shops}`),
    async startRelay({ env = {}, bus = openPostgresBus(database), ...options } = {}) {
      const relay = await startRelay({
        database,
        bus,
        log: testLog,
        settings: readRelaySettings(env),
        ...options,
      });
      relays.push(relay);
      return relay;
    },
    async reset() {
      await Promise.all(relays.splice(0).map((relay) => relay.stop()));
      await database.run('TRUNCATE feedwright.destinations, feedwright.outbox');
    },
    close: drop,
  };
}

async function openShop(database, tenant) {
  await database.transaction((tx) => saveCatalog(tx, tenant, 'products', PRODUCTS, { actor: 'test' }));
  const catalog = await loadCatalog(database, tenant, 'products');
  const table = `feedwright_${tenant}.products`;

  async function write(sql, values?) {
    await database.run(sql, values);
    await catchUpEvents(database, catalog);
  }

  return {
    tenant,
    catalog,
    add: (skus, supplier = 'acme') =>
      write(
        `INSERT INTO ${table} (_supplier, sku, cost, price, stock) SELECT $1, unnest($2::text[]), 'confidential', 9.9, 1`,
        [supplier, skus],
      ),
    set: (assignments, where = 'true') => write(`UPDATE ${table} SET ${assignments} WHERE ${where}`),

    /** Records an import that has come as far as these events. */
    recordImport(events) {
      const source = { kind: 'file', feed: 'acme', fileName: 'a.csv', file: blob, sha256: '' };
      const received = {
        type: 'ImportReceived',
        version: 1,
        tenant,
        catalog: 'products',
        supplier: 'acme',
        actor,
      };
      const first = { ...received, source, asOf: new Date().toISOString() };
      return database.transaction((tx) => append(tx, randomUUID(), [first, ...events]));
    },
    raiseAlert() {
      const payload = {
        feed: 'acme',
        supplier: 'acme',
        alert: 'late',
        raised: true,
        importId: null,
        message: 'Late.',
      };
      return appendToOutbox(database, { tenant, catalog: 'products' }, [{ kind: 'alert', payload }]);
    },

    subscribe: (name, definition, { operator = true } = {}) =>
      database.transaction((tx) =>
        saveSubscriber(tx, tenant, name, subscriberSchema.parse({ catalog: 'products', ...definition }), {
          operator,
        }),
      ),
    status: async (name) => (await listSubscribers(database, tenant)).find((status) => status.name === name),

    async events(options?) {
      const events = [];
      for await (const batch of await readEvents(database, catalog, options)) {
        events.push(...batch.map(({ json }) => JSON.parse(json)));
      }
      return events;
    },
    async items() {
      const items = [];
      for await (const batch of database.stream((tx) => readItems(tx, catalog, { all: true })))
        items.push(...batch);
      return items;
    },
  };
}

export const skus = (count, prefix = 'A') =>
  Array.from({ length: count }, (_, index) => `${prefix}-${index}`);

/** Such as "added A-1", or "import.finished". */
export const summaryOf = ({ type, data }) =>
  [type.replace(/^feedwright\.(item\.)?|\.v1$/g, ''), data.key?.sku].filter(Boolean).join(' ');
