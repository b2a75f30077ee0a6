import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSettings, startHost, type Host } from '@feedwright/host';
import { kafkaEnv } from './kafka';
import { createDatabase, testLog } from './postgres';
import { shopOf } from './shop';

export { csv, type Shop } from './shop';
export type Transport = 'embedded' | 'kafka';

const unique = (prefix: string) => `${prefix}_${randomUUID().slice(0, 8)}`;

/** All services in this process for the tests of one file, each of which takes a tenant of its own. */
export function useInstallation(transport: Transport = 'embedded', { leastPrivilege = false } = {}) {
  let created: Awaited<ReturnType<typeof createDatabase>>;
  let host: Host;
  let home: string;
  const roles: string[] = [];

  async function createRole() {
    const role = unique('role');
    await created.database.run(`CREATE ROLE ${role} LOGIN PASSWORD '${role}'`);
    roles.push(role);
    return role;
  }

  beforeAll(async () => {
    created = await createDatabase({ migrated: false });
    home = await mkdtemp(join(tmpdir(), 'feedwright-'));
    const url = new URL(created.url);
    if (leastPrivilege) {
      url.username = url.password = await createRole();
      await created.database.run(`CREATE SCHEMA feedwright AUTHORIZATION ${url.username}`);
    }
    const env = {
      FEEDWRIGHT_HOME: home,
      FEEDWRIGHT_DATABASE_URL: url.href,
      ...(transport === 'kafka' && kafkaEnv()),
    };
    const services = ['parser', 'validator', 'differ', 'applier', 'reconciler', 'relay'] as const;
    host = await startHost(readSettings(env), { services, log: testLog });
  });

  afterAll(async () => {
    await host?.stop();
    for (const role of roles) await created.database.run(`DROP OWNED BY ${role} CASCADE; DROP ROLE ${role}`);
    await created.drop();
    await rm(home, { recursive: true });
  });

  return {
    createRole,
    /** As the superuser. */
    get database() {
      return created.database;
    },
    get host() {
      return host;
    },
    get role() {
      return roles[0];
    },
    get blobFolder() {
      return join(home, 'blobs');
    },
    async shop(definition?: object) {
      const tenant = unique('shop');
      const shop = shopOf(await host.client(tenant), created.database, tenant);
      await shop.sql(`CREATE SCHEMA ${shop.schema}`);
      if (definition) await shop.define(definition);
      return shop;
    },
  };
}
