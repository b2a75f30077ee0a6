import { randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { serveHttp } from '../../support/http-server';
import { startSftp } from '../../support/sftp';
import { definitionOf } from '../feed';
import { csvFeed } from '../inputs';
import { printTable, seconds, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig } from '../rig';
import { startBenchS3 } from '../s3';

const published = definitionOf({ catalog: { publish: ['price', 'stock'] } });

/** Getting a large catalog in and out of a deployment: Kafka, S3 and one process per service. */
export async function delivery({ rows }: BenchOptions) {
  const [first, next] = [await csvFeed({ rows }), await csvFeed({ rows, day: 1 })];
  const [s3, receiver] = [
    await startBenchS3(),
    await serveHttp(() => ({ status: receiver.requests.splice(0) && 204 })),
  ];
  const secrets = {
    FEEDWRIGHT_SECRET_DEFAULT_HOOK: `whsec_${randomBytes(24).toString('base64')}`,
    FEEDWRIGHT_EGRESS_ALLOW: '127.0.0.1',
  };

  await withRig(openRig('kafka', published, { ...s3.env, ...secrets }), async (rig) => {
    const { api } = rig;
    const subscribe = (subscriber: object) =>
      api
        .call('POST /v1/definition', { text: JSON.stringify({ subscribers: subscriber }) })
        .then(rig.published);
    const jobs: [string, number][] = [
      ['First load', (await rig.import(first)).seconds],
      ['Next day', (await rig.import(next)).seconds],
      [
        'A snapshot to a topic',
        await seconds(() => subscribe({ copy: { catalog: 'products', kafka: {}, start: 'snapshot' } })),
      ],
      [
        'Every event to a webhook',
        await seconds(() =>
          subscribe({
            hook: { catalog: 'products', webhook: { url: receiver.url, secret: 'hook' }, start: 'earliest' },
          }),
        ),
      ],
      [
        'Paging through every item, 1,000 a page',
        await seconds(async () => {
          for await (const page of api.pages('GET /v1/catalogs/{catalog}/items', {
            catalog: 'products',
            limit: 1000,
          }))
            void page;
        }),
      ],
      [
        'An upload, until it is stored',
        await seconds(() =>
          api.call('POST /v1/feeds/{feed}/imports', { feed: 'bench', file: createReadStream(next) }),
        ),
      ],
    ];
    printTable(
      `${whole(rows)} items, on Kafka and S3`,
      ['Job', 'Time', 'Items a second'],
      jobs.map(([name, taken]) => [name, time(taken), whole(rows / taken)]),
    );
  }).finally(() => Promise.all([s3.stop(), receiver.close()]));
}

/** The next day's file from each kind of source, on loopback. */
export async function sources({ rows }: BenchOptions) {
  const [first, next] = [await csvFeed({ rows }), await csvFeed({ rows, day: 1 })];
  const body = await readFile(next, 'utf8');
  const [s3, sftp, http] = [
    await startBenchS3(),
    await startSftp(),
    await serveHttp(() => ({ status: 200, body })),
  ];
  await s3.client.send(
    new PutObjectCommand({ Bucket: s3.bucket, Key: 'next.csv', Body: await readFile(next) }),
  );
  const secrets = {
    FEEDWRIGHT_SECRET_DEFAULT_SSH: sftp.privateKey,
    FEEDWRIGHT_SECRET_DEFAULT_S3: s3.credentials.secretAccessKey,
  };
  const all = {
    Upload: undefined,
    Folder: { url: next },
    HTTP: { url: `${http.url}next.csv` },
    SFTP: { url: sftp.url + next, hostKey: sftp.hostKey, privateKey: 'ssh' },
    S3: {
      url: `s3://${s3.bucket}/next.csv`,
      endpoint: s3.endpoint,
      accessKeyId: s3.credentials.accessKeyId,
      secretAccessKey: 's3',
    },
  };
  const results: string[][] = [];
  try {
    for (const [name, source] of Object.entries(all)) {
      await withRig(openRig('command', definitionOf({ feed: { source } }), secrets), async (rig) => {
        await rig.command(['import', first, '--feed', 'bench', '--yes', '--as-of', '2000-01-01']);
        await rig.rest();
        const start = source ? ['fetch', 'bench'] : ['import', next, '--feed', 'bench'];
        results.push([name, time((await rig.command([...start, '--yes', '--until', 'applied'])).seconds)]);
      });
    }
  } finally {
    await Promise.all([s3.stop(), sftp.stop(), http.close()]);
  }
  printTable(`Sources: the next day of ${whole(rows)} rows`, ['Source', 'Until applied'], results);
}
