import { execFile } from 'node:child_process';
import { existsSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createClient } from '@feedwright/client';
import { nodeTransport } from '@feedwright/client/node';
import { packagePath } from '@feedwright/runtime';
import { createInstallation } from '../support/cli';
import { kafkaEnv } from '../support/kafka';
import { until } from '../support/until';
import { definitionOf, HEADERS } from './feed';
import { peakMegabytes, seconds, storedMegabytes } from './measure';

/** The CLI hosts the services; or talks to `serve`; or to one process per service, on Kafka. */
export type Mode = 'command' | 'server' | 'kafka';

const SERVICES = ['parser', 'validator', 'differ', 'applier', 'reconciler', 'relay'];
const MEMORY_POLL_MS = 100;

export const run = promisify(execFile);

export const hasDuckDb = () => run('python3', ['-c', 'import duckdb']).then(Boolean, () => false);

function ageFiles(home: string) {
  const yesterday = new Date(Date.now() - 86_400_000);
  for (const name of existsSync(home) ? readdirSync(home, { recursive: true, encoding: 'utf8' }) : []) {
    if (name.endsWith('.verified')) rmSync(join(home, name));
    else if (name.startsWith('blob-copies/imports')) utimesSync(join(home, name), yesterday, yesterday);
  }
}

/** A fresh database with the product on it, and the baseline beside it. */
export async function openRig(mode: Mode, definition: object = definitionOf(), settings = {}) {
  const env = { ...(mode === 'kafka' && kafkaEnv()), FEEDWRIGHT_REQUESTS_PER_MINUTE: '1000000', ...settings };
  const installation = await createInstallation({ env });
  const { database } = installation;
  const blobFolder = `${installation.env.FEEDWRIGHT_HOME}/blobs`;
  await installation.run(['migrate']);
  const server =
    mode === 'command' ? undefined : await installation.serve(mode === 'kafka' ? ['--only', 'api'] : []);
  const servers =
    mode === 'kafka' ? await Promise.all(SERVICES.map((name) => installation.serve(['--only', name]))) : [];
  if (server) servers.push(server);

  /** One whole command, from its start to its exit. */
  async function command(args: string[], status = 0) {
    let megabytes = 0;
    const startedAt = performance.now();
    const running = installation.start(args, server?.remote);
    const sample = () =>
      (megabytes = Math.max(
        megabytes,
        ...[running, ...servers].map(({ child }) => peakMegabytes(child.pid!)),
      ));
    const sampling = setInterval(sample, MEMORY_POLL_MS);
    const ended = await running.ended.finally(() => clearInterval(sampling));
    if (ended.status !== status)
      throw new Error(
        `feedwright ${args.join(' ')} ended with ${ended.status}: ${ended.stderr}${ended.stdout}`,
      );
    return { seconds: (performance.now() - startedAt) / 1000, megabytes, stdout: ended.stdout };
  }

  const define = async (content: object) =>
    command(['define', await installation.write('definition.json', JSON.stringify(content))]);
  const baseline = (argument: string) =>
    run(packagePath('test/bench/hand-written-sql.sh'), [installation.env.FEEDWRIGHT_DATABASE_URL!, argument]);
  const isPublished = async () => {
    const { items } = await api!.call('GET /v1/subscribers', {});
    return items.every(({ lag, snapshotPending }) => lag === 0 && !snapshotPending);
  };
  const api = server && createClient({ url: server.url, token: server.token!, transport: nodeTransport });
  if (Object.keys(definition).length > 0) await define(definition);
  await baseline('reset');

  /** A day passes between two files: time for a vacuum and a checkpoint, and for stored files to need checking again. */
  async function rest() {
    ageFiles(installation.env.FEEDWRIGHT_HOME);
    await database.run('VACUUM ANALYZE');
    await database.run('CHECKPOINT');
  }

  return {
    installation,
    database,
    server: server!,
    api: api!,
    env,
    command,
    define,
    rest,
    published: () => until(isPublished, 'the events to be published', 600_000),

    async baseline(file: string, prepare = async () => file) {
      await rest();
      return seconds(async () => baseline(await prepare()));
    },

    /** Times the DuckDB script on a copy of the baseline's table, which must hold `oldFile`. */
    async duckDb(oldFile: string, file: string) {
      await database.run(`
        DROP SCHEMA IF EXISTS rival CASCADE;
        CREATE SCHEMA rival;
        CREATE TABLE rival.items (LIKE baseline.items INCLUDING ALL);
        CREATE TABLE rival.changes (LIKE baseline.changes INCLUDING ALL);
        INSERT INTO rival.items TABLE baseline.items`);
      await rest();
      const url = installation.env.FEEDWRIGHT_DATABASE_URL!;
      return seconds(() => run(packagePath('test/bench/duckdb-diff.py'), [url, oldFile, file]));
    },

    /** Times `import --yes`. What it leaves to do afterwards is finished off the clock, and must succeed. */
    async import(file: string, { until: end = 'applied', feed = 'bench' } = {}) {
      await rest();
      const storedBefore = storedMegabytes(blobFolder);
      const result = await command(['import', file, '--feed', feed, '--yes', '--json', '--until', end]);
      const publishing =
        mode === 'kafka' && end === 'reconciled'
          ? await seconds(() => until(isPublished, 'the events', 600_000))
          : 0;
      const view = JSON.parse(result.stdout);
      if (view.status !== 'reconciled') await command(['retry', view.id]);
      if (mode === 'kafka') await until(isPublished, 'the events', 600_000);
      const stored = `${(storedMegabytes(blobFolder) - storedBefore).toFixed(1)} MB`;
      return {
        ...result,
        stored,
        seconds: result.seconds + publishing,
        id: view.id as string,
        counts: view.counts,
      };
    },

    async expectSameRows(table = 'baseline.items') {
      const digest = (table: string, active: string) =>
        database.one(
          `SELECT count(*), sum(hashtextextended(ROW(${HEADERS.join()}, ${active})::text, 0)) FROM ${table}`,
        );
      const [ours, theirs] = [
        await digest('feedwright_default.products', '_active'),
        await digest(table, 'active'),
      ];
      if (JSON.stringify(ours) !== JSON.stringify(theirs))
        throw new Error(`The product and ${table} ended with different rows.`);
    },

    close: () => installation.remove(),
  };
}

export type Rig = Awaited<ReturnType<typeof openRig>>;

export async function withRig<T>(opening: Promise<Rig>, work: (rig: Rig) => Promise<T>) {
  const rig = await opening;
  return work(rig).finally(rig.close);
}
