import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '@feedwright/runtime';
import { restore } from '@feedwright/testing/backup';
import { createInstallation, type Installation } from '@feedwright/testing/cli';
import { migrate } from '@feedwright/database';
import { contentOf, expectToCarryOn, withShop } from './lived-in';

const RELEASES = packagePath('test', 'deployment', 'releases');
const MIGRATIONS = readdirSync(packagePath('migrations')).map((name) => name.replace('.sql', ''));

let installation: Installation;
beforeEach(async () => void (installation = await createInstallation()));
afterEach(() => installation.remove());

test.each(readdirSync(RELEASES))(
  'a database of release %s opens whole, and work goes on',
  async (version) => {
    await restore(installation, join(RELEASES, version));
    await withShop(installation, async (shop) => {
      const stored = JSON.parse(readFileSync(join(RELEASES, version, 'content.json'), 'utf8'));
      expect(await contentOf(shop)).toMatchObject(stored);
      await shop.api.call('POST /v1/rebuild', {});
      expect(await contentOf(shop)).toMatchObject(stored);
      await expectToCarryOn(shop);
      const events = await shop.events(stored.events[0].cursor);
      expect(events.slice(0, stored.events.length - 1)).toMatchObject(stored.events.slice(1));
    });
  },
);

test('several services that start at once run each migration once', async () => {
  const ran = await Promise.all(Array.from({ length: 8 }, () => migrate(installation.database)));
  expect(ran.flat().sort()).toEqual(MIGRATIONS);
});

test('an older build refuses a newer database', async () => {
  await migrate(installation.database);
  await installation.database.run(
    `INSERT INTO feedwright.migrations (name, run_on) VALUES ('9999_future', now())`,
  );
  for (const args of [['imports'], ['migrate'], ['serve', '--port', '0']]) {
    expect(await installation.run(args)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('A newer Feedwright has migrated this database (9999_future)'),
    });
  }
});
