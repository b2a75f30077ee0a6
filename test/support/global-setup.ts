import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startKafka } from '../../infra/kafka/broker';
import globalTeardown, { started } from './global-teardown';
import { startPostgres } from './postgres-server';

// Jest loads this file without its module map, so nothing here may import from @feedwright/*.
export default async function globalSetup() {
  const results = await Promise.allSettled([
    // Workers and the CLI run from dist/, which must match the source under test.
    promisify(execFile)(process.execPath, ['infra/build.mjs']),
    // A test that kills PostgreSQL starts its own.
    provide(
      'FEEDWRIGHT_TEST_DATABASE_URL',
      () => startPostgres({ fsync: 'off' }),
      ({ url }) => url,
    ),
    provide('FEEDWRIGHT_TEST_KAFKA_BROKERS', startKafka, ({ brokers }) => brokers),
  ]);
  const failed = results.find((result) => result.status === 'rejected');
  if (failed) {
    await globalTeardown();
    throw failed.reason;
  }
}

async function provide<Server extends { stop(): Promise<void> }>(
  variable: string,
  start: () => Promise<Server>,
  addressOf: (server: Server) => string,
) {
  if (process.env[variable]) return;
  const server = await start();
  started.push({ variable, server });
  process.env[variable] = addressOf(server);
}

// Jest runs no teardown after Ctrl-C, and PostgreSQL is out of the signal's reach.
process.once('SIGINT', () => void globalTeardown().finally(() => process.exit(130)));
