// Stores a lived-in database of this version, which upgrade.test.ts opens with every later one.
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath } from '@feedwright/runtime';
import { backUp } from '@feedwright/testing/backup';
import { createInstallation } from '@feedwright/testing/cli';
import { startPostgres } from '@feedwright/testing/postgres';
import { contentOf, liveIn, withShop } from './lived-in';

const { version } = JSON.parse(await readFile(packagePath('package.json'), 'utf8'));
const folder = packagePath('test', 'deployment', 'releases', version);
const postgres = await startPostgres();
try {
  process.env.FEEDWRIGHT_TEST_DATABASE_URL = postgres.url;
  const installation = await createInstallation();
  const content = await withShop(installation, (shop) => liveIn(shop).then(() => contentOf(shop)));
  await rm(folder, { recursive: true, force: true });
  await backUp(installation, folder);
  await installation.remove();
  await writeFile(join(folder, 'content.json'), `${JSON.stringify(content)}\n`);

  // Older versions of psql do not know these two commands.
  const dump = join(folder, 'database.sql');
  await writeFile(dump, (await readFile(dump, 'utf8')).replace(/^\\(un)?restrict .*\n/gm, ''));
  console.log(`Stored ${folder}`);
} finally {
  await postgres.stop();
}
