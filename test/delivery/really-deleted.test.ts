import { spawnSync } from 'node:child_process';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ListObjectsV2Command } from '@aws-sdk/client-s3';
import { temporaryName } from '@feedwright/runtime';
import { createInstallation } from '@feedwright/testing/cli';
import { startS3 } from '@feedwright/testing/s3';
import { until } from '@feedwright/testing/until';

const DEFINITION = `
catalogs:
  products: { key: [sku], fields: { sku: { type: text } } }
feeds:
  acme: { catalog: products, mode: partial }`;

let s3, fw;
beforeAll(async () => {
  s3 = await startS3();
  fw = await createInstallation({ env: s3.env });
  await fw.run(['define', await fw.write('feeds.yaml', DEFINITION)]);
});
afterAll(() => fw.remove().finally(s3.stop));

async function importItem(sku, env?) {
  const file = await fw.write(`${sku}.csv`, `sku\n${sku}\n`);
  const { document } = await fw.json(['import', file, '--feed', 'acme', '--yes'], env);
  expect(document.status).toBe('reconciled');
  return document.id;
}

test('a command leaves no copy of a file, and removes what a killed one left but not what a live one uses', async () => {
  const [TMPDIR, copies] = [join(fw.folder, 'tmp'), join(fw.env.FEEDWRIGHT_HOME, 'blob-copies')];
  const live = temporaryName();
  const killed = live.replace(`-${process.pid}-`, `-${spawnSync('true').pid}-`);
  for (const folder of [copies, join(TMPDIR, live), join(TMPDIR, killed)])
    await mkdir(folder, { recursive: true });
  for (const file of [join(TMPDIR, killed, 'content'), join(copies, killed)]) await writeFile(file, 'sku');

  await importItem('A', { TMPDIR });
  expect(await readdir(copies)).toEqual([]);
  expect((await readdir(TMPDIR)).filter((name) => name.startsWith('feedwright'))).toEqual([live]);
});

test("retention deletes old files from the bucket, and keeps the feed's latest", async () => {
  async function importsInBucket() {
    const { Contents } = await s3.client.send(new ListObjectsV2Command({ Bucket: s3.bucket }));
    return [...new Set(Contents.map(({ Key }) => Key.split('/')[1]))];
  }
  const [old, latest] = [await importItem('B'), await importItem('C')];
  expect(await importsInBucket()).toContain(old);

  await fw.serve(['--only', 'reconciler'], { FEEDWRIGHT_RETAIN_FILES: '0s' });
  await until(
    () => fw.database.first('SELECT FROM feedwright.retention WHERE finished_at IS NOT NULL'),
    'the sweep',
  );
  expect(await importsInBucket()).toEqual([latest]);
  await importItem('D');
});
