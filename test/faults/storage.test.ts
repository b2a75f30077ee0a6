import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { readImport } from '@feedwright/journal';
import { cleanEnv, EXECUTABLE } from '@feedwright/testing/cli';
import { until } from '@feedwright/testing/until';
import { file, STEPS, useRig } from './rig';

const rig = useRig([]);
const PRICES = { A: 1, B: 2 };
const MANY = Object.fromEntries(Array.from({ length: 20_000 }, (_, index) => [`SKU-${index}`, index]));
const startSteps = () => Promise.all(STEPS.map((step) => rig.start(step)));

/** To this process and its workers the disk is full once a file has 16 blocks. */
function runOnFullDisk(args: string[], tenant: string) {
  const { env, folder } = rig.installation();
  const child = spawn('sh', ['-c', 'ulimit -f 16; exec "$@"', 'sh', process.execPath, EXECUTABLE, ...args], {
    cwd: folder,
    env: cleanEnv({ ...env, FEEDWRIGHT_TENANT: tenant }),
  });
  return { child, ended: Promise.all([once(child, 'exit'), text(child.stderr), text(child.stdout)]) };
}

async function flipBit(key: string) {
  const content = await readFile(rig.blobPath(key));
  content[content.length >> 1]! ^= 1;
  await writeFile(rig.blobPath(key), content);
}

/** The files of an import, whatever each is for. */
async function blobsOf(id: string) {
  const entries = await readdir(rig.blobPath(`imports/${id}`), { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => `${parentPath}/${name}`);
  return paths.map((path) => path.slice(rig.blobPath('').length + 1));
}

test('an upload that fills the disk is refused with the cause, and starts no import', async () => {
  const shop = await rig.shop();
  const name = await rig.installation().write('many.csv', file(MANY));
  const [[status], stderr] = await runOnFullDisk(['import', name, '--feed', 'acme', '--yes'], shop.tenant)
    .ended;
  expect([status, stderr]).toEqual([1, expect.stringContaining('EFBIG')]);
  expect((await shop.api.call('GET /v1/imports', {})).items).toEqual([]);
});

test('a step that fills the disk says so and writes nothing, and the import goes on once there is room', async () => {
  const shop = await rig.shop({ approval: 'auto' });
  const { id } = await shop.upload(file(MANY));
  const cramped = runOnFullDisk(['serve', '--only', STEPS.join()], shop.tenant);
  const cause = await until(async () => {
    const { work, status } = await shop.show(id);
    return work ? work.lastError : status;
  }, 'the step to fail').finally(() => cramped.child.kill());
  await cramped.ended;
  expect([cause, await shop.prices()]).toEqual([expect.stringContaining('EFBIG'), {}]);

  await startSteps();
  expect((await shop.settled({ id })).status).toBe('reconciled');
  expect(await shop.prices()).toEqual(MANY);
});

test.each([
  ['damaged', flipBit],
  ['missing', (key: string) => rm(rig.blobPath(key))],
])(
  'an uploaded file that is %s fails its import, and the same file sent again works',
  async (word, spoil) => {
    const shop = await rig.shop();
    const { id } = await shop.upload(file(PRICES));
    await spoil((await blobsOf(id))[0]!);
    await startSteps();
    expect(await shop.settled({ id })).toMatchObject({
      status: 'failed',
      problems: [{ code: 'import.step_failed', message: expect.stringContaining(word) }],
    });
    await shop.import('acme', file(PRICES));
  },
);

test('a damaged accepted set is never planned from', async () => {
  const shop = await rig.shop({ approval: 'auto' });
  await Promise.all([rig.start('parser'), rig.start('validator')]);
  const { id } = await shop.upload(file(PRICES));
  await shop.untilStatus(id, 'validated');
  const { accepted } = (await readImport(rig.front().database, id))!;
  for (const key of await blobsOf(id)) if (key !== accepted!.key) await flipBit(key);
  await Promise.all([rig.start('differ'), rig.start('applier')]);
  expect([(await shop.settled({ id })).status, await shop.prices()]).toEqual(['failed', {}]);
});

test("damage to any of yesterday's files does not stop or change today's import", async () => {
  const shop = await rig.shop();
  await startSteps();
  let { id } = await shop.import('acme', file(PRICES));
  let count = (await blobsOf(id)).length;
  for (let day = 0; day < count; day++) {
    const keys = (await blobsOf(id)).sort();
    count = keys.length;
    await flipBit(keys[day % count]!);
    const today = { ...PRICES, A: 10 + day };
    ({ id } = await shop.import('acme', file(today)));
    expect(await shop.prices()).toEqual(today);
  }
});

test('an import that cannot be checked is unresolved, never reconciled or failed', async () => {
  const shop = await rig.shop({ approval: 'auto' });
  await Promise.all(STEPS.slice(0, -1).map((step) => rig.start(step)));
  const { id } = await shop.upload(file(PRICES));
  await shop.untilStatus(id, 'applied');
  const { accepted } = (await readImport(rig.front().database, id))!;
  await flipBit(accepted!.key);
  await rig.start('reconciler');
  expect([(await shop.settled({ id })).status, await shop.prices()]).toEqual(['unresolved', PRICES]);

  await flipBit(accepted!.key);
  expect((await shop.act('retry', id)).status).toBe('reconciled');
});
