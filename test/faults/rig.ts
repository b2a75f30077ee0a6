import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { createClient } from '@feedwright/client';
import type { ImportView } from '@feedwright/contracts';
import { readSettings, startHost, type Host, type ServiceName } from '@feedwright/host';
import { createInstallation, type Installation } from '@feedwright/testing/cli';
import { testLog } from '@feedwright/testing/postgres';
import { startDatabaseProxy, type DatabaseProxy, type Sending } from '@feedwright/testing/proxy';
import { csv, shopOf } from '@feedwright/testing/shop';
import { until } from '@feedwright/testing/until';

export const STEPS = ['parser', 'validator', 'differ', 'applier', 'reconciler'] as const;

/** `file({A: 1})` has one item with its price. */
export const file = (prices: Record<string, number>) =>
  csv('sku,price', ...Object.entries(prices).map((row) => row.join()));

export const definitionWith = (feed = {}) => ({
  catalogs: {
    products: {
      key: ['sku'],
      publish: ['price'],
      fields: { sku: { type: 'text' }, price: { type: 'integer' }, note: { type: 'text', owner: 'shop' } },
    },
  },
  feeds: { acme: { catalog: 'products', mode: 'snapshot', guards: { maxMissing: '100%' }, ...feed } },
});

export const sends =
  (client: string, text: string) =>
  (sending: Sending): boolean =>
    sending.client === client && sending.text.includes(text);

/**
 * The API and the relay for the tests of one file. Each other service has connections of its own, under
 * its name, through a proxy that can hold any statement.
 */
export function useRig(always: readonly ServiceName[] = STEPS) {
  let installation: Installation;
  let proxy: DatabaseProxy;
  let front: Host;
  const hosts: Host[] = [];
  let permanent = 0;

  async function start(service: ServiceName, name: string = service) {
    const env = { ...installation.env, FEEDWRIGHT_DATABASE_URL: `${proxy.url}?application_name=${name}` };
    const host = await startHost(readSettings(env), { services: [service], log: testLog });
    hosts.push(host);
    return host;
  }

  beforeAll(async () => {
    installation = await createInstallation();
    proxy = await startDatabaseProxy(installation.env.FEEDWRIGHT_DATABASE_URL!);
    front = await startHost(readSettings(installation.env), { services: ['relay'], log: testLog });
    permanent = (await Promise.all(always.map((service) => start(service)))).length;
  });
  afterEach(() => Promise.all(hosts.splice(permanent).map((host) => host.stop())));
  afterAll(async () => {
    await Promise.all([front, ...hosts].map((host) => host.stop()));
    await proxy.stop();
    await installation.remove();
  });

  return {
    /** Runs a service until the test ends. */
    start,
    hold: (matches: (sending: Sending) => boolean) => proxy.hold(matches),
    front: () => front,
    clientOf: async (token: string) => createClient({ ...(await front.operatorAccess()), token }),
    installation: () => installation,
    proxyUrl: () => proxy.url,
    blobPath: (key: string) => join(installation.env.FEEDWRIGHT_HOME, 'blobs', key),

    untilWaitingForLock: (...clients: string[]) =>
      until(
        () =>
          front.database.first(
            `SELECT FROM pg_stat_activity
             WHERE datname = current_database() AND wait_event_type = 'Lock' AND application_name = ANY ($1)`,
            [clients],
          ),
        'a lock wait',
      ),

    async shop(feed = {}) {
      const tenant = `shop_${randomUUID().slice(0, 8)}`;
      const shop = shopOf(await front.client(tenant), front.database, tenant);
      await shop.define(definitionWith(feed));
      return {
        ...shop,
        upload: (content: string, more = {}) =>
          shop.api.call('POST /v1/feeds/{feed}/imports', {
            feed: 'acme',
            file: Buffer.from(content),
            ...more,
          }),
        /** Approves without waiting for the outcome. */
        release: ({ id, plan }: ImportView) =>
          shop.api.call('POST /v1/imports/{id}/approve', { id, plan: plan!, confirm: [] }),
        untilStatus: (id: string, status: string) =>
          until(async () => (await shop.show(id)).status === status, `the status ${status}`),
        /** The active items, read with plain SQL. */
        prices: async () =>
          Object.fromEntries(
            await front.database.tuples<[string, number]>(
              `SELECT sku, price::int FROM ${shop.table} WHERE _active`,
            ),
          ),
        /** Such as "changed A". */
        news: async () =>
          (await shop.events()).map(({ type, data }) => `${type.split('.')[2]} ${data.key.sku}`),
      };
    },
  };
}
