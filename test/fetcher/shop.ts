import { mkdirSync, mkdtempSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { createClient } from '@feedwright/client';
import { nodeTransport } from '@feedwright/client/node';
import { startFetcher } from '@feedwright/fetcher';
import { isUnderWay, type ImportState } from '@feedwright/journal';
import { createDatabase, testLog } from '@feedwright/testing/postgres';
import { until } from '@feedwright/testing/until';
import { readSettings, startHost } from '@feedwright/host';

export const EVERY_SECOND = '* * * * * *';
export const PRODUCTS = {
  key: ['sku'],
  fields: { sku: { type: 'text' }, price: { type: 'decimal', scale: 2 } },
};
export const FEED = {
  catalog: 'products',
  mode: 'snapshot',
  approval: 'auto',
  guards: { maxJump: { price: '50%' } },
};

/** Ten items at one price. */
export const priceList = (price: number) =>
  `sku,price\n${Array.from({ length: 10 }, (_, index) => `A${index},${price.toFixed(2)}\n`).join('')}`;

/** The pipeline in this process with the tenant "shop" and one catalog. No fetcher runs until one is started. */
export async function openShop(env = {}) {
  const home = mkdtempSync(join(tmpdir(), 'feedwright-shop-'));
  const { url, database, drop } = await createDatabase();
  const settings = readSettings({
    FEEDWRIGHT_HOME: home,
    FEEDWRIGHT_DATABASE_URL: url,
    FEEDWRIGHT_TENANT: 'shop',
    ...env,
  });
  const services = ['parser', 'validator', 'differ', 'applier', 'reconciler', 'relay'] as const;
  const host = await startHost(settings, { services, log: testLog });
  const access = await host.operatorAccess();
  const api = createClient({ ...access, transport: nodeTransport });
  const closers: (() => unknown)[] = [];

  const define = (definition: object, client = api) =>
    client.call('POST /v1/definition', { text: JSON.stringify(definition) });
  const column = async <T>(sql: string, feed: string) =>
    (await database.tuples<[T]>(sql, [feed])).map(([value]) => value);
  const imports = (feed: string) =>
    column<ImportState>('SELECT state FROM feedwright.imports WHERE feed = $1 ORDER BY received_at', feed);
  const alerts = (feed: string) =>
    column<string>(
      `SELECT payload->>'alert' || CASE WHEN (payload->'raised')::boolean THEN ' raised' ELSE ' cleared' END
       FROM feedwright.outbox WHERE kind = 'alert' AND payload->>'feed' = $1 ORDER BY id`,
      feed,
    );
  function pathOf(feed: string, name: string) {
    mkdirSync(join(home, 'drop', feed), { recursive: true });
    return join(home, 'drop', feed, name);
  }
  await define({ catalogs: { products: PRODUCTS } });

  return {
    api,
    database,
    define,
    imports,
    alerts,
    pathOf,
    blobFolder: join(home, 'blobs'),
    defineFeed: (name: string, more: object, client = api) =>
      define({ feeds: { [name]: { ...FEED, ...more } } }, client),
    upload: (feed: string, content: string) =>
      api.call('POST /v1/feeds/{feed}/imports', { feed, file: Readable.from([Buffer.from(content)]) }),
    health: async (name: string) =>
      (await api.call('GET /v1/status', {})).feeds.find(({ feed }) => feed === name),
    /** The distinct prices of the feed's items. */
    prices: (feed: string) =>
      column('SELECT DISTINCT price FROM feedwright_shop.products WHERE _supplier = $1', feed),

    /** By default the file is old enough to be taken without a wait. */
    put(feed: string, name: string, content: string, modifiedAt = new Date('2020-06-01')) {
      const unfinished = pathOf(feed, `${name}.part`);
      writeFileSync(unfinished, content);
      utimesSync(unfinished, modifiedAt, modifiedAt);
      renameSync(unfinished, pathOf(feed, name));
    },

    async clientOf(role: 'admin') {
      const { token } = await api.call('POST /v1/tokens', { name: role, role });
      return createClient({ url: access.url, token, transport: nodeTransport });
    },

    /** The feed's imports, once there are that many and all have ended. */
    ended: (feed: string, count: number) =>
      until(async () => {
        const all = await imports(feed);
        return all.length >= count && !all.some((one) => isUnderWay(one) || one.status === 'applied') && all;
      }, `import ${count} of ${feed}`),

    async expectAlerts(feed: string, expected: string[]) {
      await until(async () => (await alerts(feed)).length >= expected.length, `the alerts of ${feed}`);
      expect(await alerts(feed)).toEqual(expected);
    },

    startFetcher: async () => void closers.unshift((await startFetcher(host)).stop),
    onClose: (close: () => unknown) => void closers.push(close),
    async close() {
      for (const close of closers) await close();
      await host.stop();
      await drop();
      rmSync(home, { recursive: true });
    },
  };
}
