import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openDatabase } from '@feedwright/database';
import { createInstallation } from '@feedwright/testing/cli';
import { testLog } from '@feedwright/testing/postgres';
import { until } from '@feedwright/testing/until';
import { definition, products, TABLE } from './fixtures';

test('a command killed while it owns the private database loses nothing, and the next one stops the server', async () => {
  const fw = await createInstallation({ privateDatabase: true });
  const isRunning = () => existsSync(join(fw.env.FEEDWRIGHT_HOME, 'database', 'data', 'postmaster.pid'));
  await fw.run(['define', await fw.write('feedwright.json', definition({ acme: {} }))]);
  const { url } = (await fw.json(['psql', '--url'])).document;
  expect(isRunning()).toBe(false);

  // The file comes through a pipe, so the table can be locked before the import gets to it.
  const importing = fw.start(['import', '-', '--feed', 'acme', '--yes']);
  const database = openDatabase(url, testLog);
  try {
    const lock = (await until(() => database.connect().catch(() => undefined), 'the private database'))!;
    await lock.run(`BEGIN; LOCK TABLE ${TABLE} IN SHARE MODE`);
    importing.child.stdin.end(products(3));
    await until(
      () => database.first(`SELECT FROM pg_locks WHERE relation = '${TABLE}'::regclass AND NOT granted`),
      'the applier',
    );
    await importing.stop('SIGKILL');
    await lock.close();
    const { id } = await database.one<{ id: string }>('SELECT id FROM feedwright.imports');
    expect(isRunning()).toBe(true);

    expect(await fw.json(['retry', id])).toMatchObject({ status: 0, document: { status: 'reconciled' } });
    expect(isRunning()).toBe(false);
    expect(await fw.run(['psql', '-At', '-c', `SELECT count(*) FROM ${TABLE}`])).toMatchObject({
      status: 0,
      stdout: '3\n',
    });
  } finally {
    await database.close();
    await importing.stop();
    if (isRunning()) await fw.run(['migrate']);
    await fw.remove();
  }
});
