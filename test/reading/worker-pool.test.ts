import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { DEFAULT_LIMITS } from '@feedwright/contracts';
import { parseFile } from '@feedwright/parser';
import { packagePath } from '@feedwright/runtime';
import { feedSpec, useReading } from '@feedwright/testing/reading';
import { until } from '@feedwright/testing/until';

const HEADER = 'sku,title,price\n';
const SMALL = `${HEADER}A,x,1\n`;
const rowsOf = (count, title = 'x') =>
  HEADER + Array.from({ length: count }, (_, n) => `${n},${title},1\n`).join('');

function runningWorkers() {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes('reading-worker.js'))
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}
const ownWorkers = () => runningWorkers().flatMap(({ pid, parent }) => (parent === process.pid ? [pid] : []));
const limitOf = ({ problems }) =>
  problems.map(({ code, message }) => [code, /limit: (\w+)/.exec(message)?.[1]]);

describe('past a limit the refusal names it', () => {
  const { read } = useReading({ fileBytes: 2 ** 23, rows: 1_000, columns: 10, cellCharacters: 100 });
  test.each([
    ['fileBytes', SMALL.padEnd(2 ** 23 + 1, '\n')],
    ['rows', rowsOf(1_001)],
    ['columns', `${SMALL}${'x,'.repeat(11)}\n`],
    ['cellCharacters', rowsOf(1, 'x'.repeat(101))],
  ])('%s', async (limit, content) => {
    expect(limitOf(await read(content))).toEqual([['file.limit', limit]]);
  });

  test.each(['', SMALL])('one endless line', async (before) => {
    expect(limitOf(await read(before.padEnd(2 ** 23, 'x')))).toEqual([['file.limit', 'cellCharacters']]);
  });

  test('a file at the limits is read', async () => {
    expect((await read(rowsOf(1_000, 'é'.repeat(100)))).counts.accepted).toBe(1_000);
  });
});

describe('a file that needs too much memory', () => {
  const { read } = useReading({ readerMemoryMb: 160, cellCharacters: 2 ** 30 });
  test('fails alone', async () => {
    const [greedy, modest] = await Promise.all([read(`${SMALL}B${','.repeat(40_000_000)}\n`), read(SMALL)]);
    expect([limitOf(greedy), modest.rows]).toEqual([
      [['file.limit', 'readerMemoryMb']],
      [['A', 'x', '1.00']],
    ]);
  });
});

describe('a file that takes too long', () => {
  const { read } = useReading({ readSeconds: 0.001 });
  test('is refused', async () => {
    expect(limitOf(await read(rowsOf(50_000)))).toEqual([['file.limit', 'readSeconds']]);
  });
});

describe('the pool', () => {
  const { pool, read, upload } = useReading();
  const large = rowsOf(120_000, `"${'long '.repeat(20)}\nsecond line"`);

  /** Starts on a file of several segments, and calls back when the first is done. */
  async function whileReading(interrupt, signal) {
    let started = false;
    const options = { spec: feedSpec(), file: await upload(large), blobPrefix: 'large/', signal };
    return parseFile(pool, { ...options, onProgress: () => void (started ||= (interrupt(), true)) });
  }

  test('reads 200 files at once with a few workers', async () => {
    const results = await Promise.all(Array.from({ length: 200 }, (_, n) => read(rowsOf(n + 1))));
    expect(results.map(({ rows }) => rows.length)).toEqual(results.map((_, n) => n + 1));
    expect(ownWorkers().length).toBeLessThanOrEqual(12);
  });

  test("gives a file's task a worker before the waiting tasks of a larger one", async () => {
    const order = [];
    const task = { path: packagePath('LICENSE'), scratchFolder: '', settings: { quote: '' }, rows: 1 };
    const runTasks = (name, count) =>
      pool.work(undefined, (job) =>
        Promise.all(
          Array.from({ length: count }, () => job.run('sample', task).then(() => order.push(name))),
        ),
      );
    await Promise.all([runTasks('large', 400), runTasks('small', 1)]);
    expect(order.indexOf('small')).toBeLessThan(200);
  });

  test('stops a cancelled file, and goes on with the next', async () => {
    const cancel = new AbortController();
    await expect(whileReading(() => cancel.abort(new Error('cancelled')), cancel.signal)).rejects.toThrow(
      'cancelled',
    );
    expect((await read(SMALL)).counts.accepted).toBe(1);
  });

  test('takes a killed worker for an outage, not for a fault of the file', async () => {
    const workers = () => ownWorkers().forEach((pid) => process.kill(pid, 'SIGKILL'));
    await expect(whileReading(workers)).rejects.toThrow('SIGKILL');
    await until(() => ownWorkers().length === 0, 'the workers to end');
    expect((await read(large)).counts).toMatchObject({ records: 120_000, accepted: 120_000 });
  });

  test('leaves no worker when it is closed', async () => {
    await pool.close();
    expect(ownWorkers()).toEqual([]);
  });
});

test('a worker ends when its parent is killed', async () => {
  const setup = { blobs: { kind: 'folder', folder: 'unused' }, limits: DEFAULT_LIMITS };
  const parent = spawn(process.execPath, [
    '-e',
    `const worker = require('node:child_process').fork(process.argv[1], { execArgv: [], stdio: 'ignore' });
     worker.send(${JSON.stringify(setup)});
     worker.send({ name: 'loadCache', input: { key: 'none' } });
     worker.on('message', () => console.log(worker.pid));`,
    packagePath('dist', 'reading-worker.js'),
  ]);
  const worker = Number(await once(parent.stdout, 'data'));
  const isRunning = () => runningWorkers().some(({ pid }) => pid === worker);
  expect(isRunning()).toBe(true);
  parent.kill('SIGKILL');
  await until(() => !isRunning(), 'the worker to end');
});
