import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { issueToken, newSecret, operatorOf } from '@feedwright/access';
import { openMetrics, startApi, type ApiOptions } from '@feedwright/api';
import { applier } from '@feedwright/applier';
import { openBlobStore } from '@feedwright/blobs';
import { openPostgresBus } from '@feedwright/bus';
import { createClient, textOf, type Client } from '@feedwright/client';
import { nodeTransport } from '@feedwright/client/node';
import { DEFAULT_LIMITS, ROUTES, type TokenRole } from '@feedwright/contracts';
import { differ } from '@feedwright/differ';
import { openEgress, readEgressSettings } from '@feedwright/egress';
import { peersOf } from '@feedwright/host';
import { parser } from '@feedwright/parser';
import { reconciler } from '@feedwright/reconciler';
import { startRelay } from '@feedwright/relay';
import { startStepRunner } from '@feedwright/steps';
import { createDatabase, testLog as log } from '@feedwright/testing/postgres';
import { validator } from '@feedwright/validator';
import { openWorkerPool } from '@feedwright/worker-pool';

export const DEFINITION = `
catalogs:
  products:
    key: [sku]
    publish: [price]
    fields:
      sku: { type: text }
      title: { type: text, owner: shared }
      price: { type: decimal, scale: 2, min: 0 }
feeds:
  acme: { catalog: products, mode: snapshot }
  bolt: { catalog: products, mode: partial }
`;

export const csv = (...rows: string[]) => Buffer.from(['sku,title,price', ...rows, ''].join('\n'));

/** Every JSON answer in every test is checked against its route's schema. */
function checked(client: Client): Client {
  return {
    ...client,
    async call(route, input, options) {
      const answer = await client.call(route, input, options);
      expect(ROUTES[route].answer.parse(answer)).toEqual(answer);
      return answer;
    },
  };
}

/** The whole pipeline in this process, behind real HTTP. */
export async function serve(options: Partial<ApiOptions> = {}) {
  const { database, drop } = await createDatabase();
  const folder = await mkdtemp(join(tmpdir(), 'feedwright-api-'));
  const blobs = await openBlobStore({ kind: 'folder', folder });
  const bus = openPostgresBus(database);
  const workerPool = openWorkerPool({ blobs: blobs.settings, limits: DEFAULT_LIMITS, log });
  const metrics = await openMetrics({ database, bus });
  const operator = { secret: newSecret(), tenant: 'default' };
  const egress = openEgress(readEgressSettings({}));
  const shared = { egress, database, blobs, bus, log, limits: DEFAULT_LIMITS, workerPool };
  const resources = { ...shared, peers: peersOf(shared), metrics, operator };

  const api = await startApi({ ...resources, ...options });
  const startStep = (step) => startStepRunner(step, { database, blobs, bus, log, observe: metrics.observe });
  const runners = await Promise.all(
    [parser(workerPool), validator(workerPool), differ, reconciler].map(startStep),
  );
  let applying = await startStep(applier);
  const relay = await startRelay({ database, bus, log });

  const clientOf = (token: string) =>
    checked(createClient({ url: api.url, token, transport: nodeTransport }));
  const tokenOf = (tenant: string, role: TokenRole, feed?: string) =>
    issueToken(database, operatorOf(tenant), {
      name: `${role}-of-${tenant}`,
      role,
      feed,
      lifetimeMs: 3_600_000,
    });

  return {
    url: api.url,
    database,
    folder,
    resources,
    operatorSecret: operator.secret,
    operator: clientOf(operator.secret),
    clientOf,
    tokenOf,
    /** The admin of a tenant that has DEFINITION. */
    async tenant(name: string) {
      const admin = clientOf((await tokenOf(name, 'admin')).token);
      await admin.call('POST /v1/definition', { text: DEFINITION });
      return admin;
    },
    async withoutApplier(work: () => Promise<unknown>) {
      await applying.stop();
      await work().finally(async () => (applying = await startStep(applier)));
    },
    async stop() {
      await Promise.all([api, relay, applying, ...runners].map((running) => running.stop()));
      await workerPool.close();
      await drop();
      await rm(folder, { recursive: true });
    },
  };
}

export type Served = Awaited<ReturnType<typeof serve>>;

/** The import once it has ended or waits for a person. */
export async function settled(client: Client, { id }: { id: string }) {
  for await (const { work } of client.watch(id)) if (work === null) break;
  return client.call('GET /v1/imports/{id}', { id });
}

export const previewed = async (client: Client, file: Uint8Array, feed = 'acme') =>
  settled(client, await client.call('POST /v1/feeds/{feed}/imports', { feed, file }));

export async function approved(client: Client, started: { id: string }) {
  const { id, plan, holds } = await settled(client, started);
  return settled(
    client,
    await client.call('POST /v1/imports/{id}/approve', { id, plan: plan!, confirm: holds }),
  );
}

export const imported = async (client: Client, file: Uint8Array, feed = 'acme') =>
  approved(client, await previewed(client, file, feed));

export async function downloaded(...[client, route, input]: [Client, ...Parameters<Client['download']>]) {
  return textOf((await client.download(route, input)).body);
}

export const jsonLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
