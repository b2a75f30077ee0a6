import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { openDatabase } from '@feedwright/database';
import { startKafka } from '../support/kafka';
import { startPostgres, testLog } from '../support/postgres';
import type { BenchOptions } from './measure';
import { S3_SERVER } from './s3';
import { computed } from './suites/computed';
import { events, manyFeeds, small } from './suites/concurrency';
import { consolePages } from './suites/console';
import { daily, weeks } from './suites/daily';
import { delivery, sources } from './suites/delivery';
import { families } from './suites/families';
import { features, trigger } from './suites/features';
import { formats } from './suites/formats';
import { offers } from './suites/offers';
import { rewrite } from './suites/rewrite';
import { scale, shapes } from './suites/shapes';
import { upkeep } from './suites/upkeep';
import { workbooks } from './suites/workbooks';

const SUITES: Record<string, (options: BenchOptions) => Promise<void>> = {
  daily: daily('command'),
  server: daily('server'),
  kafka: daily('kafka'),
  rewrite,
  weeks,
  xlsx: workbooks,
  events,
  small,
  feeds: manyFeeds,
  features,
  upkeep,
  trigger,
  console: consolePages,
  delivery,
  sources,
  shapes,
  computed,
  families,
  offers,
  formats,
  scale,
};
const NEED_KAFKA = ['kafka', 'events', 'small', 'delivery'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rows: { type: 'string', default: '1000000' }, runs: { type: 'string', default: '3' } },
});
const names = positionals.includes('all')
  ? Object.keys(SUITES)
  : positionals.length > 0
    ? positionals
    : ['daily'];
if (names.some((name) => !(name in SUITES))) {
  console.error(
    `Usage: npm run bench -- [all | ${Object.keys(SUITES).join(' | ')}]... [--rows N] [--runs N]`,
  );
  process.exit(2);
}

const postgres = await startPostgres({ shared_buffers: '1GB', max_wal_size: '8GB', wal_level: 'replica' });
process.env.FEEDWRIGHT_TEST_DATABASE_URL = postgres.url;
process.once('SIGINT', () => void postgres.stop().finally(() => process.exit(130)));
try {
  const server = openDatabase(postgres.url, testLog);
  const settings = ['server_version', 'fsync', 'shared_buffers', 'wal_level'];
  const found = await server
    .tuples(`SELECT name, current_setting(name) FROM unnest($1::text[]) AS name`, [settings])
    .finally(server.close);
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}, S3 by ${S3_SERVER}`,
  );
  console.log(`PostgreSQL: ${found.map((setting) => setting.join(' ')).join(', ')}`);

  for (const name of names) {
    const kafka = NEED_KAFKA.includes(name) ? await startKafka() : undefined;
    process.env.FEEDWRIGHT_TEST_KAFKA_BROKERS = kafka?.brokers;
    await SUITES[name]!({ rows: Number(values.rows), runs: Number(values.runs) }).finally(() =>
      kafka?.stop(),
    );
  }
} finally {
  await postgres.stop();
}
