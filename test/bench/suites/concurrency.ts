import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import type { Client } from '@feedwright/client';
import { findProgram } from '../../support/programs';
import { csvLines, definitionOf, feedRows, HEADERS, type FeedOptions } from '../feed';
import { csvFeed } from '../inputs';
import { median, printTable, seconds, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig, type Mode, type Rig } from '../rig';

const FEEDS = 200;
const auto = { catalog: 'products', mode: 'snapshot', approval: 'auto' };
const bytesOf = (options: FeedOptions) => Buffer.from([...csvLines(HEADERS, feedRows(options))].join(''));

/** Uploads through the API and follows the import to a status. */
export async function upload(api: Client, feed: string, content: Buffer | string, statuses = ['reconciled']) {
  const file = typeof content === 'string' ? createReadStream(content, { highWaterMark: 2 ** 20 }) : content;
  const { id } = await api.call('POST /v1/feeds/{feed}/imports', { feed, file });
  for await (const { status, work } of api.watch(id)) {
    if (statuses.includes(status)) return id;
    if (!work) throw new Error(`The import of ${feed} ended as ${status}.`);
  }
  throw new Error('The progress stream ended early.');
}

async function smallImports(mode: Mode, large: string) {
  const definition = {
    ...definitionOf(),
    feeds: { bench: auto, small: auto, manual: { ...auto, approval: 'manual' } },
  };
  return withRig(openRig(mode, definition), async ({ api, command, installation }) => {
    let day = 0;
    const next = () => bytesOf({ rows: 100, day: day++, churn: 0.5 });
    const small = () => {
      const content = next();
      return seconds(() => upload(api, 'small', content));
    };
    const [idle, cli, busy]: number[][] = [[], [], []];
    for (let run = 0; run < 15; run++) idle!.push(await small());
    for (let run = 0; run < 9; run++)
      cli!.push(
        (
          await command([
            'import',
            await installation.write('small.csv', next()),
            '--feed',
            'manual',
            '--yes',
          ])
        ).seconds,
      );

    let running = true;
    const importing = upload(api, 'bench', large).finally(() => (running = false));
    while (running) busy!.push(await small());
    await importing;
    return [
      mode === 'kafka' ? 'Kafka' : 'Embedded',
      ...[median(idle!), median(cli!), median(busy!), Math.max(...busy!)].map(time),
    ];
  });
}

export async function small({ rows }: BenchOptions) {
  const large = await csvFeed({ rows });
  printTable(
    '100 rows against a running server, until reconciled',
    ['Transport', 'API', 'CLI', `API, during a first load of ${whole(rows)} rows`, 'The slowest of those'],
    [await smallImports('server', large), await smallImports('kafka', large)],
  );
}

export async function manyFeeds({ rows }: BenchOptions) {
  const names = Array.from({ length: FEEDS }, (_, index) => `feed-${index}`);
  const definition = { ...definitionOf(), feeds: Object.fromEntries(names.map((name) => [name, auto])) };
  const files = names.map((_, seed) => bytesOf({ rows: rows / FEEDS, seed }));
  const large = await csvFeed({ rows });
  const timed = (work: (rig: Rig) => Promise<unknown>) =>
    withRig(openRig('server', definition), (rig) => rig.rest().then(() => seconds(() => work(rig))));

  const one = await timed(({ api }) => upload(api, names[0]!, large));
  const many = await timed(({ api }) =>
    Promise.all(names.map((name, index) => upload(api, name, files[index]!))),
  );
  printTable(
    'Many feeds at once, until reconciled',
    ['Job', 'Time', 'Rows a second'],
    [
      [`One first load of ${whole(rows)} rows`, time(one), whole(rows / one)],
      [`${FEEDS} first loads of ${whole(rows / FEEDS)} rows`, time(many), whole(rows / many)],
    ],
  );
}

/** From the commit of a first load until kcat has read every event. The reconciler runs meanwhile. */
export async function events({ rows }: BenchOptions) {
  const file = await csvFeed({ rows });
  const definition = definitionOf({ catalog: { publish: ['price', 'stock'] }, feed: auto });
  const taken = await withRig(openRig('kafka', definition), async ({ api, env }) => {
    await api.call('POST /v1/feeds/{feed}/imports', { feed: 'bench', file: bytesOf({ rows: 0 }) });
    await upload(api, 'bench', file, ['applied', 'reconciled']);
    const topic = `${env.FEEDWRIGHT_KAFKA_TOPIC_PREFIX}.catalog.default.products`;
    const args = [
      '-b',
      env.FEEDWRIGHT_KAFKA_BROKERS!,
      '-t',
      topic,
      '-C',
      '-q',
      '-E',
      '-c',
      String(rows),
      '-X',
      'topic.metadata.refresh.interval.ms=100',
    ];
    return seconds(async () => {
      const [status] = await once(spawn(findProgram('kcat'), args, { stdio: 'ignore' }), 'exit');
      if (status !== 0) throw new Error('kcat failed.');
    });
  });
  printTable(
    'Item events, from commit to a Kafka consumer',
    ['Events', 'Time', 'Events a second'],
    [[whole(rows), time(taken), whole(rows / taken)]],
  );
}
