import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSettings, startHost, type Host } from '@feedwright/host';
import { kafkaEnv } from './kafka';
import { createDatabase, onServer, testLog } from './postgres';
import { shopOf } from './shop';

export { csv, type Shop } from './shop';
export type Transport = 'embedded' | 'kafka';

const unique = (prefix: string) => `${prefix}_${randomUUID().slice(0, 8)}`;

/**
 * Tests make the application's tables as the superuser. This hands each to Feedwright's role, as where one role
 * owns the whole database, and gives it the replica identity that any table in a published database needs.
 */
const handOverTables = (role: string) => `
  ALTER DEFAULT PRIVILEGES GRANT ALL ON SCHEMAS TO ${role};
  ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO ${role};
  ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO ${role};
  CREATE FUNCTION public.hand_over() RETURNS event_trigger LANGUAGE plpgsql AS $$
  DECLARE made regclass;
  BEGIN
    IF session_user = '${role}' THEN RETURN; END IF;
    FOR made IN SELECT DISTINCT objid FROM pg_event_trigger_ddl_commands() WHERE object_type = 'table' LOOP
      EXECUTE format('ALTER TABLE %s OWNER TO ${role}', made);
      IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = made AND indisprimary) THEN
        EXECUTE format('ALTER TABLE %s REPLICA IDENTITY FULL', made);
      END IF;
    END LOOP;
  END $$;
  CREATE EVENT TRIGGER hand_over ON ddl_command_end WHEN TAG IN ('CREATE TABLE', 'CREATE TABLE AS')
    EXECUTE FUNCTION public.hand_over()`;

/**
 * All services in this process for the tests of one file, each of which takes a tenant of its own. As on a managed
 * server, Feedwright is no superuser, and all tables are published. With `leastPrivilege` it owns only its schema.
 */
export function useInstallation(
  transport: Transport = 'embedded',
  { leastPrivilege = false, encoding = undefined as string | undefined } = {},
) {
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
    created = await createDatabase({ migrated: false, encoding });
    home = await mkdtemp(join(tmpdir(), 'feedwright-'));
    const url = new URL(created.url);
    const role = (url.username = url.password = await createRole());
    await created.database.run('CREATE PUBLICATION all_tables FOR ALL TABLES');
    await created.database.run(
      leastPrivilege
        ? `CREATE SCHEMA feedwright AUTHORIZATION ${role}`
        : `ALTER DATABASE ${url.pathname.slice(1)} OWNER TO ${role}; ${handOverTables(role)}`,
    );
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
    await created.drop();
    await onServer(`DROP ROLE ${roles.join()}`);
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
