import { randomUUID } from 'node:crypto';
import { migrate, openDatabase } from '@feedwright/database';
import { pino } from 'pino';

export { startPostgres } from './postgres-server';

export const testLog = pino({ level: process.env.FEEDWRIGHT_LOG_LEVEL ?? 'silent' });

export async function onServer(sql: string) {
  const server = openDatabase(process.env.FEEDWRIGHT_TEST_DATABASE_URL!, testLog);
  await server.run(sql).finally(() => server.close());
}

/** A new database on the test server. */
export async function createDatabase({ migrated = true, encoding = undefined as string | undefined } = {}) {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await onServer(
    `CREATE DATABASE ${name} ${encoding ? `ENCODING '${encoding}' LOCALE 'C' TEMPLATE template0` : ''}`,
  );
  const url = new URL(process.env.FEEDWRIGHT_TEST_DATABASE_URL!);
  url.pathname = `/${name}`;
  const database = openDatabase(url.href, testLog);
  if (migrated) await migrate(database);
  return {
    url: url.href,
    database,
    async drop() {
      await database.close();
      await onServer(`DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}
