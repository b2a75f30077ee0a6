import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '@feedwright/runtime';
import { restore } from '@feedwright/testing/backup';
import { createInstallation, type Installation } from '@feedwright/testing/cli';
import { until } from '@feedwright/testing/until';
import { migrate } from '@feedwright/database';
import { contentOf, expectToCarryOn, withShop } from './lived-in';

const RELEASES = packagePath('test', 'deployment', 'releases');
const MIGRATIONS = readdirSync(packagePath('migrations')).map((name) => name.replace('.sql', ''));

let installation: Installation;
beforeEach(async () => void (installation = await createInstallation()));
afterEach(() => installation.remove());

test.each(readdirSync(RELEASES))(
  'a database of release %s opens whole, with all its tables published, and work goes on',
  async (version) => {
    await restore(installation, join(RELEASES, version));
    await installation.database.run('CREATE PUBLICATION all_tables FOR ALL TABLES');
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

test('a migration gives a caseless catalog its replica identity, without queueing behind a reader', async () => {
  const { database } = installation;
  await restore(installation, join(RELEASES, 'dbc92fd'));
  await database.run(`
    INSERT INTO feedwright.catalogs (tenant, name, version, definition) VALUES ('old', 'Parts', 1, '{}');
    CREATE SCHEMA feedwright_old;
    CREATE TABLE feedwright_old."Parts" AS SELECT 'A' AS sku;
    CREATE UNIQUE INDEX ON feedwright_old."Parts" (lower(sku));
    CREATE PUBLICATION all_tables FOR ALL TABLES`);
  const read = `SET LOCAL lock_timeout = '20s'; TABLE feedwright_old."Parts"`;
  const { migrated } = await database.transaction(async (report) => {
    await report.run(read);
    const migrated = migrate(database);
    const queued = `SELECT FROM pg_locks WHERE relation = 'feedwright_old."Parts"'::regclass AND NOT granted`;
    await until(() => database.first(queued), 'its request for the lock');
    await database.transaction((application) => application.run(read));
    return { migrated };
  });
  await migrated;
  expect(await database.run(`UPDATE feedwright_old."Parts" SET sku = 'B'`)).toBe(1);
});

test('what was written past the trigger under an earlier release is published after the upgrade', async () => {
  await restore(installation, join(RELEASES, 'dbc92fd'));
  await installation.database.run(`
    ALTER TABLE feedwright_shop.products DISABLE TRIGGER USER;
    UPDATE feedwright_shop.products SET title = 'Our plug' WHERE sku = '003'`);
  await withShop(installation, async (shop) => {
    await until(async () => (await shop.overrides()).length === 3, 'an override of the unseen edit');
    expect((await shop.events()).at(-1)).toMatchObject({
      data: { key: { sku: '003' }, values: { title: 'Our plug' } },
    });
  });
});

// Release 0.1.0 stored these imports, of which the last still waits. Their rows with '00123 and 99¢ came from its cache.
test('rows that an earlier release read otherwise raise no false difference, and are planned from a new reading', async () => {
  await restore(installation, packagePath('test', 'deployment', 'older-reading'));
  await withShop(installation, async (shop) => {
    const [waiting, applied] = (await shop.api.call('GET /v1/imports', {})).items;
    expect((await shop.act('reconcile', applied!.id)).status).toBe('reconciled');

    await shop.sql(`UPDATE ${shop.table} SET price = 9 WHERE sku = 'C'`);
    const again = await shop.approve(waiting!);
    expect(again.status).toBe('planned');
    expect((await shop.approve(again)).status).toBe('reconciled');
    expect(await shop.column('code')).toMatchObject({ A: '00123' });
  });
});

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
