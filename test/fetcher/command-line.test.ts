import { mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { createInstallation } from '@feedwright/testing/cli';
import { FEED, priceList, PRODUCTS } from './shop';

let fw;
beforeAll(async () => (fw = await createInstallation()));
afterAll(() => fw.remove());

async function define(more, ...flags) {
  const acme = {
    ...FEED,
    mode: 'partial',
    approval: 'manual',
    source: { url: join(fw.folder, 'drop/*.csv') },
    ...more,
  };
  const file = await fw.write(
    'feeds.json',
    JSON.stringify({ catalogs: { products: PRODUCTS }, feeds: { acme } }),
  );
  return fw.run(['define', file, ...flags]);
}

test("fetch works through a partial feed's files with the flags and exit statuses of import", async () => {
  await define({});
  expect(await fw.run(['fetch', 'acme'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no such file'),
  });

  mkdirSync(join(fw.folder, 'drop'));
  utimesSync(join(fw.folder, await fw.write('drop/b.csv', priceList(1))), 1_000, 1_000);
  await fw.write('drop/a.csv', priceList(1.2));
  expect(await fw.json(['fetch', 'acme'])).toMatchObject({
    status: 3,
    document: { fileName: 'b.csv', queued: 1 },
  });
  expect((await fw.run(['status'])).stdout).toMatch(
    /acme +waiting +never +A plan waits for approval. 1 file queued./,
  );

  expect(await fw.json(['fetch', 'acme', '--yes'])).toMatchObject({
    status: 0,
    document: {
      fileName: 'a.csv',
      status: 'reconciled',
      counts: { changed: 10 },
      earlier: [{ fileName: 'b.csv' }],
    },
  });
  expect(await fw.run(['fetch', 'acme'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Nothing new at /),
  });

  const { stdout } = await define({ columns: { price: 'Net' } }, '--dry-run');
  expect(stdout).toMatch(/Feed acme: a\.csv of .* would be rejected[^]*Net/);
});
