import { PutObjectCommand } from '@aws-sdk/client-s3';
import { serveHttp } from '@feedwright/testing/http-server';
import { startS3 } from '@feedwright/testing/s3';
import { startSftp } from '@feedwright/testing/sftp';
import { until } from '@feedwright/testing/until';
import { FEED, openShop, priceList } from './shop';

const FEEDS = Array.from({ length: 12 }, (_, index) => `feed${index}`);
const [TRUNCATED, MISPRICED, SILENT] = FEEDS;
const schedule = '*/3 * * * * *';

let shop, s3, sftp, web;
const published = new Map();

beforeAll(async () => {
  [s3, sftp] = await Promise.all([startS3(), startSftp()]);
  web = await serveHttp(({ url, headers }) => {
    const file = published.get(url.slice(1));
    if (headers.authorization !== 'Bearer sesame') return { status: 401 };
    return headers['if-none-match'] === file.etag
      ? { status: 304 }
      : { status: 200, headers: { etag: file.etag }, body: file.body };
  });
  shop = await openShop({
    FEEDWRIGHT_SECRET_SHOP_WEB: 'sesame',
    FEEDWRIGHT_SECRET_SHOP_SSH: sftp.privateKey,
    FEEDWRIGHT_SECRET_SHOP_S3: s3.credentials.secretAccessKey,
  });
});
afterAll(async () => {
  await shop.close();
  await Promise.all([s3.stop(), sftp.stop(), web.close()]);
});

const inFolder = (feed, name, body) => shop.put(feed, name, body, new Date());
const KINDS = [
  { source: (feed) => ({ url: shop.pathOf(feed, 'p-*.csv'), stableFor: '1s' }), publish: inFolder },
  {
    source: (feed) => ({ url: web.url + feed, token: 'web', schedule }),
    publish: (feed, name, body) => published.set(feed, { etag: `"${name}"`, body }),
  },
  {
    source: (feed) => ({
      url: `s3://${s3.bucket}/${feed}/p-*.csv`,
      endpoint: s3.endpoint,
      schedule,
      accessKeyId: s3.credentials.accessKeyId,
      secretAccessKey: 's3',
    }),
    publish: (feed, name, Body) =>
      s3.client.send(new PutObjectCommand({ Bucket: s3.bucket, Key: `${feed}/${name}`, Body })),
  },
  {
    source: (feed) => ({
      url: sftp.url + shop.pathOf(feed, 'p-*.csv'),
      hostKey: sftp.hostKey,
      privateKey: 'ssh',
      schedule,
      stableFor: '1s',
    }),
    publish: inFolder,
  },
];
const kindOf = (feed) => KINDS[FEEDS.indexOf(feed) % KINDS.length];
const publish = (feed, round, body) => kindOf(feed).publish(feed, `p-2020-01-0${round}.csv`, body);
const good = FEEDS.slice(3);
const priceIn = (round) => 10 + round;

test('every kind of source runs unattended: good files apply, and each bad one surfaces once and changes nothing', async () => {
  for (const feed of FEEDS) await publish(feed, 1, priceList(priceIn(1)));
  const definitionOf = (feed, index) => ({
    ...FEED,
    mode: index % 5 === 4 ? 'partial' : 'snapshot',
    source: kindOf(feed).source(feed),
    expectEvery: '1d',
  });
  await shop.define({
    feeds: Object.fromEntries(FEEDS.map((feed, index) => [feed, definitionOf(feed, index)])),
  });
  await Promise.all([shop.startFetcher(), shop.startFetcher()]);
  for (const feed of FEEDS) await shop.ended(feed, 1);

  // Instead of waiting a day for the supplier that sends no more.
  await shop.define({ feeds: { [SILENT]: { ...definitionOf(SILENT, 2), expectEvery: '1s' } } });
  for (const round of [2, 3]) {
    const list = priceList(priceIn(round));
    await publish(TRUNCATED, round, list.slice(0, list.indexOf('A4')));
    await publish(MISPRICED, round, list.replace(/A0,.*/, `A0,${priceIn(round) * 100}`));
    for (const feed of good) await publish(feed, round, list);
    for (const feed of good) await shop.ended(feed, round);
    for (const feed of [TRUNCATED, MISPRICED])
      await until(
        async () => (await shop.imports(feed))[round - 1]?.status === 'planned',
        `${feed} to be held`,
      );
  }

  await shop.expectAlerts(TRUNCATED, ['held raised']);
  await shop.expectAlerts(MISPRICED, ['held raised']);
  await shop.expectAlerts(SILENT, ['late raised']);
  for (const feed of FEEDS) {
    const isGood = good.includes(feed);
    expect([feed, await shop.prices(feed)]).toEqual([feed, [isGood ? '13.00' : '11.00']]);
    if (isGood) expect([await shop.alerts(feed), (await shop.imports(feed)).length]).toEqual([[], 3]);
  }
  expect(await shop.database.one('SELECT count(*)::int FROM feedwright_shop.products WHERE _active')).toEqual(
    { count: 10 * FEEDS.length },
  );
  const { feeds } = await shop.api.call('GET /v1/status', {});
  expect(feeds.filter(({ state }) => state !== 'ok')).toMatchObject([
    { feed: TRUNCATED, alerts: [{ message: 'A plan is on hold. Many items are missing.' }] },
    { feed: MISPRICED, alerts: [{ message: 'A plan is on hold. Some values jump.' }] },
    { feed: SILENT, state: 'late' },
  ]);
}, 240_000);
