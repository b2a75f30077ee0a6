import { appendFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { serveHttp } from '@feedwright/testing/http-server';
import { until } from '@feedwright/testing/until';
import { EVERY_SECOND, FEED, openShop, priceList } from './shop';

let shop;
beforeAll(async () => (shop = await openShop()));
afterAll(() => shop.close());

const fetchNow = (feed, more = {}) => shop.api.call('POST /v1/feeds/{feed}/fetch', { feed, ...more });
const fileNames = async (feed) => (await shop.imports(feed)).map(({ source }) => source.fileName);

async function serve(answer) {
  const server = await serveHttp(answer);
  shop.onClose(server.close);
  return server;
}

describe('fetching now', () => {
  test('a snapshot feed takes the newest file once, as of the date in its name', async () => {
    await shop.defineFeed('newest', {
      source: { url: shop.pathOf('newest', 'p-*.csv'), timeZone: 'Asia/Tokyo' },
    });
    shop.put('newest', 'p-2020-01-02.csv', priceList(2));
    shop.put('newest', 'p-2020-01-01.csv', priceList(1));
    const results = await Promise.all([fetchNow('newest'), fetchNow('newest')]);
    expect(results.filter(({ outcome }) => outcome === 'received')).toHaveLength(1);
    expect(await shop.ended('newest', 1)).toMatchObject([
      { status: 'reconciled', asOf: '2020-01-01T15:00:00.000Z', actor: { kind: 'fetcher' } },
    ]);
    rmSync(shop.pathOf('newest', 'p-2020-01-02.csv'));
    expect(await fetchNow('newest')).toMatchObject({ outcome: 'nothing-new', importId: null });
    expect(await shop.prices('newest')).toEqual(['2.00']);
  });

  test("a partial file that is dated tomorrow waits for its date, and today's go past it", async () => {
    await shop.defineFeed('ahead', { mode: 'partial', source: { url: shop.pathOf('ahead', 'p-*.csv') } });
    const date = new Date(Date.now() + 90_000_000).toISOString().slice(0, 10);
    shop.put('ahead', `p-${date}.csv`, priceList(3));
    await fetchNow('ahead');
    shop.put('ahead', 'p-2020-01-02.csv', priceList(2));
    expect(await fetchNow('ahead')).toMatchObject({ outcome: 'received' });
    await until(
      async () => (await shop.imports('ahead')).map(({ status }) => status).join() === 'scheduled,reconciled',
      'both files',
    );
    expect((await shop.imports('ahead'))[0].effectiveAt).toBe(`${date}T00:00:00.000Z`);
    expect(await shop.prices('ahead')).toEqual(['2.00']);
  });

  test("a variable's value is in neither a download's name nor its failure", async () => {
    let status = 404;
    const { url } = await serve(() => ({ status, body: priceList(3) }));
    await shop.api.call('POST /v1/definition', {
      text: JSON.stringify({ feeds: { keyed: { ...FEED, source: { url: `${url}SECRET ü.csv` } } } }),
      placeholders: [{ value: 'SECRET ü', shown: '${KEY}' }],
    });
    await expect(fetchNow('keyed')).rejects.toThrow(`Could not fetch ${url}\${KEY}.csv`);
    status = 200;
    await fetchNow('keyed');
    await shop.ended('keyed', 1);
    expect(await fileNames('keyed')).toEqual(['${KEY}.csv']);
  });

  test('a download that the server names for a later day waits too, and is taken once', async () => {
    const date = new Date(Date.now() + 30 * 86_400_000).toISOString().slice(0, 10);
    const headers = { 'content-disposition': `attachment; filename=prices-${date}.csv` };
    const { url } = await serve(() => ({ status: 200, headers, body: priceList(3) }));
    await shop.defineFeed('named', { source: { url, timeZone: 'Asia/Tokyo' } });
    await fetchNow('named');
    await until(async () => (await shop.imports('named'))[0].status === 'scheduled', 'the list');
    expect(await fetchNow('named')).toMatchObject({ outcome: 'nothing-new' });
    expect(await shop.imports('named')).toMatchObject([
      { effectiveAt: new Date(`${date}T00:00+09:00`).toISOString() },
    ]);
  });

  test('a file dated far ahead is refused by name, and hides no other', async () => {
    await shop.defineFeed('typo', { source: { url: shop.pathOf('typo', 'p-*.csv') } });
    shop.put('typo', 'p-2099-01-01.csv', priceList(9));
    await expect(fetchNow('typo')).rejects.toThrow('p-2099-01-01.csv is dated 2099-01-01');
    shop.put('typo', 'p-2020-01-02.csv', priceList(1));
    await fetchNow('typo');
    await shop.ended('typo', 1);
    expect(await shop.prices('typo')).toEqual(['1.00']);
    expect(await shop.health('typo')).toMatchObject({ state: 'source-failing' });
    rmSync(shop.pathOf('typo', 'p-2099-01-01.csv'));
    await fetchNow('typo');
    expect(await shop.health('typo')).toMatchObject({ state: 'ok' });
  });

  test("a key in a source's path stays out of the failure, which viewers, logs and alerts get", async () => {
    const { url } = await serve(() => ({ status: 500 }));
    await shop.defineFeed('keyed', { source: { url: `${url}export/hunter2/p.csv?key=hunter2` } });
    await expect(fetchNow('keyed')).rejects.toThrow(`${url}…/p.csv: The server answered 500`);
    expect(JSON.stringify(await shop.health('keyed'))).not.toContain('hunter2');
  });

  test('a file that is growing is left, and taken whole once it has stopped', async () => {
    await shop.defineFeed('growing', { source: { url: shop.pathOf('growing', '*.csv') } });
    shop.put('growing', 'p.csv', priceList(1), new Date());
    let rows = 10;
    const writer = setInterval(
      () => appendFileSync(shop.pathOf('growing', 'p.csv'), `N${rows++},1.00\n`),
      20,
    );
    const { message } = await fetchNow('growing').finally(() => clearInterval(writer));
    expect(message).toContain('p.csv is still being written');
    await fetchNow('growing');
    expect(await shop.ended('growing', 1)).toMatchObject([{ counts: { added: rows } }]);
  });

  test('a login page changes nothing, and the file is taken when it comes', async () => {
    let body = '<html><form><input type=password>';
    const { url } = await serve(() => ({ status: 200, headers: { etag: '"same"' }, body }));
    await shop.defineFeed('login', { source: { url: `${url}p.csv?key=hunter2` } });
    await expect(fetchNow('login')).rejects.toMatchObject({
      code: 'source.failed',
      message: expect.stringMatching(/p\.csv: The server sent an HTML login page/),
    });
    expect(await shop.health('login')).toMatchObject({ state: 'source-failing', lastFileAt: null });
    body = priceList(1);
    await fetchNow('login');
    await shop.ended('login', 1);
    expect(await shop.health('login')).toMatchObject({ state: 'ok' });
  });

  test('bytes that were seen are skipped even if the server cannot tell, unless asked for again', async () => {
    const { url } = await serve(() => ({ status: 200, body: priceList(1) }));
    await shop.defineFeed('plain', { source: { url } });
    const { importId } = await fetchNow('plain', { idempotencyKey: 'k' });
    await shop.ended('plain', 1);
    expect(await fetchNow('plain')).toMatchObject({ outcome: 'nothing-new' });
    expect(await fetchNow('plain', { idempotencyKey: 'k', again: true })).toMatchObject({ importId });
    expect(await fetchNow('plain', { again: true })).toMatchObject({ outcome: 'received' });
    expect(readdirSync(join(shop.blobFolder, 'fetched/shop/plain'))).toEqual([]);
  });

  test('the pages of an API are one import or none, and a change on a later page is seen', async () => {
    const pages = [[{ sku: 'A', price: 1 }], [{ sku: 'B', price: 2 }], []];
    let failing = false;
    const { url } = await serve(({ url }) => {
      const page = Number(url.split('=')[1]);
      const body = JSON.stringify({ total: 2, result: { list: pages[page - 1] } });
      return { status: failing && page === 2 ? 500 : 200, headers: { etag: '"same"' }, body };
    });
    await shop.defineFeed('paged', {
      file: { records: 'result.list' },
      source: { url, pages: { param: 'page', total: 'total' } },
    });
    await fetchNow('paged');
    expect(await shop.ended('paged', 1)).toMatchObject([{ status: 'reconciled', counts: { added: 2 } }]);
    expect(await fetchNow('paged')).toMatchObject({ outcome: 'nothing-new' });
    pages[1][0].price = 2.5;
    failing = true;
    await expect(fetchNow('paged')).rejects.toThrow('Page 2: The server answered 500');
    expect(
      readdirSync(join(shop.blobFolder, 'fetched/shop/paged'), { recursive: true }).join(),
    ).not.toContain('file');
    failing = false;
    await fetchNow('paged');
    expect((await shop.ended('paged', 2)).map(({ counts }) => counts.changed)).toEqual([0, 1]);
    expect((await shop.prices('paged')).sort()).toEqual(['1.00', '2.50']);
  });

  test('a file is remembered while the source has it, and for a month after', async () => {
    await shop.defineFeed('forget', { mode: 'partial', source: { url: shop.pathOf('forget', '*') } });
    for (const [index, name] of ['back', 'gone', 'stays'].entries()) {
      shop.put('forget', name, priceList(1));
      await fetchNow('forget');
      await shop.ended('forget', index + 1);
    }
    const remembered = async () => {
      expect(await fetchNow('forget')).toMatchObject({ outcome: 'nothing-new' });
      const sql = `SELECT name FROM feedwright.seen_files WHERE feed = 'forget' ORDER BY name`;
      return (await shop.database.tuples(sql)).flat();
    };
    for (const name of ['back', 'gone']) rmSync(shop.pathOf('forget', name));
    expect(await remembered()).toEqual(['back', 'gone', 'stays']);
    await shop.database.run(`UPDATE feedwright.seen_files SET gone_since = gone_since - interval '31 days'`);
    shop.put('forget', 'back', priceList(1));
    expect(await remembered()).toEqual(['back', 'stays']);
    rmSync(shop.pathOf('forget', 'back'));
    expect(await remembered()).toEqual(['back', 'stays']);
  });

  test('a packed file that is refused leaves nothing unpacked behind', async () => {
    await shop.defineFeed('packed', { source: { url: shop.pathOf('packed', '*') } });
    shop.put('packed', 'p.gz', gzipSync(`sku,price\n${'a'.repeat(20_000_000)}`));
    const { importId } = await fetchNow('packed');
    expect(await shop.ended('packed', 1)).toMatchObject([{ status: 'rejected' }]);
    const folder = join(shop.blobFolder, 'imports', importId);
    const sizes = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)).size);
    expect(Math.max(...sizes)).toBeLessThan(100_000);
  });

  test('a hand-over that is repeated after a crash starts no second import', async () => {
    await shop.defineFeed('crash', { source: { url: shop.pathOf('crash', '*') } });
    shop.put('crash', 'p.csv', priceList(1));
    await shop.database.run(
      `ALTER TABLE feedwright.feed_sources ADD CONSTRAINT crash CHECK (feed <> 'crash' OR last_import_id IS NULL)`,
    );
    await expect(fetchNow('crash')).rejects.toMatchObject({ status: 500 });
    await shop.database.run('ALTER TABLE feedwright.feed_sources DROP CONSTRAINT crash');
    const [first] = await shop.imports('crash');
    expect(await fetchNow('crash')).toMatchObject({ importId: first.id, queued: 0 });
    expect(await fileNames('crash')).toEqual(['p.csv']);
  });
});

describe('who may name a source', () => {
  test("an admin names neither a folder nor loopback, but may keep the operator's source", async () => {
    const admin = await shop.clientOf('admin');
    const { url, requests } = await serve(() => ({ status: 200, body: priceList(1) }));
    const folder = { source: { url: shop.pathOf('trust', '*') } };
    await expect(shop.defineFeed('trust', folder, admin)).rejects.toMatchObject({ status: 403 });

    await shop.defineFeed('trust', { source: { url } });
    await shop.defineFeed('trust', { source: { url }, expectEvery: '1d' }, admin);
    expect(await fetchNow('trust')).toMatchObject({ outcome: 'received' });
    for (const other of [`${url}other`, url]) {
      await shop.defineFeed('trust', { source: { url: other } }, admin);
      await expect(fetchNow('trust')).rejects.toThrow('not a public address');
    }
    expect(requests).toHaveLength(1);
  });

  test.each([
    [{ url: 'drop/*.csv' }, 'absolute path'],
    [{ url: 'http://ann:sesame@127.0.0.1/p.csv' }, 'Name a secret'],
    [{ url: 'sftp://ann@127.0.0.1/p.csv', password: 'word' }, 'hostKey'],
    [{ url: 'http://127.0.0.1/', pages: 'all' }, 'Write none'],
    [{ url: 'http://127.0.0.1/', pages: { next: 'link', param: 'page' } }, 'Give one of'],
    [{ url: 'http://127.0.0.1/', pages: { next: 'link', from: 'cursor' } }, 'needs "param"'],
    [{ url: '/drop/*/p.csv' }, 'Only the last part'],
    [{ url: '/drop/', token: 'word' }, 'no such setting'],
    [{ url: '/drop/', schedule: 'hourly' }, 'source.schedule'],
    [{ url: '/drop/', schedule: '0 0 30 2 *' }, 'never comes'],
    [{ url: '/drop/', timeZone: 'Berlin' }, 'time zone'],
  ])('%j is refused', async (source, message) => {
    await expect(shop.defineFeed('mistaken', { source })).rejects.toThrow(message);
  });
});

describe('two fetchers', () => {
  beforeAll(async () => {
    await shop.defineFeed('missed', { source: { url: shop.pathOf('missed', '*'), schedule: '0 0 1 1 *' } });
    shop.put('missed', 'p.csv', priceList(1));
    await shop.database.run(
      `UPDATE feedwright.feeds SET created_at = now() - interval '2 years' WHERE name = 'missed'`,
    );
    await Promise.all([shop.startFetcher(), shop.startFetcher()]);
  });

  test('catch up on a run that they missed', async () => {
    expect(await shop.ended('missed', 1)).toMatchObject([{ status: 'reconciled' }]);
  });

  test('notice a file in a watched folder, while another source hangs', async () => {
    const hanging = await serve(() => new Promise(() => undefined));
    await shop.defineFeed('hanging', { source: { url: hanging.url, schedule: EVERY_SECOND } });
    await shop.defineFeed('watched', { source: { url: shop.pathOf('watched', '*.csv'), stableFor: '1s' } });
    await until(
      async () => hanging.requests.length && (await shop.health('watched')).checkedAt,
      'both checks',
    );
    shop.put('watched', 'p.csv', priceList(1), new Date());
    await shop.ended('watched', 1);
    expect(hanging.requests).toHaveLength(1);
  });

  test('apply partial files in order, and keep those behind a held one even if the source drops them', async () => {
    shop.put('deltas', 'd-2020-01-04.csv', priceList(501));
    shop.put('deltas', 'd-2020-01-03.csv', priceList(500));
    shop.put('deltas', 'd-2020-01-02.csv', 'sku,price\nA0,five\n');
    shop.put('deltas', 'd-2020-01-01.csv', priceList(5));
    await shop.defineFeed('deltas', { mode: 'partial', source: { url: shop.pathOf('deltas', 'd-*') } });
    await until(async () => (await shop.alerts('deltas')).includes('held raised'), 'the hold');
    expect(await shop.health('deltas')).toMatchObject({ queued: 1 });

    rmSync(shop.pathOf('deltas', 'd-2020-01-04.csv'));
    const { id, plan } = (await shop.imports('deltas')).at(-1);
    await shop.api.call('POST /v1/imports/{id}/approve', { id, plan: plan.hash, confirm: ['value-jump'] });
    const statuses = (await shop.ended('deltas', 4)).map(({ status }) => status);
    expect(statuses).toEqual(['reconciled', 'rejected', 'reconciled', 'reconciled']);
    expect(await fileNames('deltas')).toEqual([1, 2, 3, 4].map((day) => `d-2020-01-0${day}.csv`));
    expect(await shop.prices('deltas')).toEqual(['501.00']);
    await until(async () => (await shop.alerts('deltas')).length >= 4, 'both alerts to clear');
    expect((await shop.alerts('deltas')).sort()).toEqual([
      'failed cleared',
      'failed raised',
      'held cleared',
      'held raised',
    ]);
  });

  test('raise one alert for a source that keeps failing, and one when it is back', async () => {
    let status = 503;
    const { url, requests } = await serve(() => ({ status, body: priceList(1) }));
    await shop.defineFeed('down', { source: { url, schedule: EVERY_SECOND } });
    await until(() => requests.length >= 3, 'three attempts');
    status = 200;
    await shop.expectAlerts('down', ['source-failing raised', 'source-failing cleared']);
  });

  test('leave a server alone for as long as it asks, whatever the schedule', async () => {
    const busy = await serve(() => ({ status: 429, headers: { 'retry-after': '3600' } }));
    const clock = await serve(() => ({ status: 304 }));
    await shop.defineFeed('busy', { source: { url: busy.url, schedule: EVERY_SECOND } });
    await shop.defineFeed('clock', { source: { url: clock.url, schedule: EVERY_SECOND } });
    await until(() => clock.requests.length >= 3, 'three more seconds');
    expect(busy.requests).toHaveLength(1);
    expect(await shop.health('busy')).toMatchObject({ state: 'source-failing' });
  });

  test('call a feed frozen when the same bytes are put there again and again', async () => {
    let version = 0;
    let price = 1;
    const { url } = await serve(() => ({
      status: 200,
      headers: { etag: `"${version++}"` },
      body: priceList(price),
    }));
    await shop.defineFeed('resent', { source: { url, schedule: EVERY_SECOND } });
    await shop.expectAlerts('resent', ['frozen raised']);
    expect(await shop.imports('resent')).toHaveLength(1);
    price = 1.1;
    await until(async () => (await shop.alerts('resent')).includes('frozen cleared'), 'the thaw');
  });

  test('watch feeds that are uploaded by hand too', async () => {
    await shop.defineFeed('manual', { expectEvery: '1s' });
    await shop.expectAlerts('manual', ['late raised']);
    await shop.defineFeed('manual', { expectEvery: '1d' });
    const [header, ...rows] = priceList(1).trim().split('\n');
    for (const [index, content] of [
      priceList(1),
      [header, ...rows.reverse()].join('\n'),
      priceList(1),
    ].entries()) {
      expect((await shop.health('manual')).state).not.toBe('frozen');
      await shop.upload('manual', content);
      await shop.ended('manual', index + 1);
    }
    await shop.expectAlerts('manual', ['late raised', 'late cleared', 'frozen raised']);
  });
});
