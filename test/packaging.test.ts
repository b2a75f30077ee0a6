import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const INSTALL_MS_MAX = 300_000;

// Without the settings of this shell, of Jest, or of the npm script that runs it.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(FEEDWRIGHT_|NODE_ENV|npm_(package|lifecycle))/.test(name),
  ),
);
const run = async (cwd: string, program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { cwd, env })).stdout;

let scratch: string;
let clone: string;
let project: string;

// Unpacking these would take most of the time, and the build has no use for them.
const ONLY_FOR_CHECKS = /jest|eslint|prettier|nx$|swc|playwright|testcontainers|axe-core|fast-check/;

async function dropCheckingTools(manifestFile: string) {
  const manifest = JSON.parse(await readFile(manifestFile, 'utf8'));
  const kept = Object.entries(manifest.devDependencies).filter(([name]) => !ONLY_FOR_CHECKS.test(name));
  await writeFile(manifestFile, JSON.stringify({ ...manifest, devDependencies: Object.fromEntries(kept) }));
}

// A repository with the work tree as it is, committed or not.
beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'feedwright-package-'));
  clone = join(scratch, 'clone');
  const files = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter(existsSync)) await cp(file, join(clone, file));
  await dropCheckingTools(join(clone, 'package.json'));
  const git = (...args: string[]) => run(clone, 'git', '-c', 'user.name=test', '-c', 'user.email=', ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message', 'Snapshot');

  project = join(scratch, 'project');
  await mkdir(project);
  await writeFile(join(project, 'package.json'), '{}');
  // Versions that npm's cache already holds. It keeps only those that the package asks for.
  await cp('package-lock.json', join(project, 'package-lock.json'));
});
afterAll(() => rm(scratch, { recursive: true }));

// npm builds the clone, packs it as `npm pack` does, and installs that tarball. So this covers both sources.
test(
  'installed elsewhere from a git URL, it imports its example',
  async () => {
    const source = `git+${pathToFileURL(clone)}`;
    await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);

    const feedwright = (...args: string[]) => run(project, 'node_modules/.bin/feedwright', ...args);
    const example = 'node_modules/feedwright/examples/tea-shop';
    await feedwright('define', `${example}/feedwright.yaml`);
    const summary = await feedwright(
      'import',
      `${example}/monday.csv`,
      '--feed',
      'wholesaler',
      '--yes',
      '--json',
    );
    expect(JSON.parse(summary)).toMatchObject({ status: 'reconciled', counts: { records: 12, added: 12 } });
  },
  INSTALL_MS_MAX,
);

const WATCHED = `
import { cachedDataVersionTag } from 'node:v8';

// V8 derives the tag from its flags.
const processState = () => JSON.stringify([
  cachedDataVersionTag(), process.env, Error.stackTraceLimit,
  ['SIGINT', 'SIGTERM', 'uncaughtException', 'unhandledRejection'].map((name) => process.listenerCount(name)),
]);
const before = processState();
await import('./example.mjs');
console.log(processState() === before ? 'untouched' : 'altered');

const { ApiError } = await import('feedwright/client');
const { createFeedwright } = await import('feedwright');
const again = await createFeedwright({ services: [] });
await again.call('GET /v1/imports', { feed: 'unknown' }).catch((error) => console.log(error instanceof ApiError));
await again.close();
await createFeedwright({ env: { FEEDWRIGHT_LIMIT_ROWS: 'many' } }).catch(({ code }) => console.log(code));
`;

describe('the installed library', () => {
  const example = async () => /```js\n(.+?)```/s.exec(await readFile('docs/library.md', 'utf8'))![1]!;

  test('runs the example of its manual, leaves the process as it was, and lets it end', async () => {
    await rm(join(project, '.feedwright'), { recursive: true, force: true });
    await writeFile(join(project, 'example.mjs'), await example());
    await writeFile(join(project, 'watched.mjs'), WATCHED);
    const output = await run(project, process.execPath, 'watched.mjs');
    expect(output).toBe('reconciled 12\nuntouched\ntrue\nsetting.invalid\n');
  });

  test('is typed', async () => {
    const mistake = `// @ts-expect-error An approval names its plan.
      await feedwright.call('POST /v1/imports/{id}/approve', { id: '' });`;
    await writeFile(join(project, 'typed.mts'), `${await example()}\n${mistake}`);
    const options = ['--strict', '--noEmit', '--skipLibCheck', '--module', 'nodenext', '--types', 'node'];
    const tsc = [resolve('node_modules/typescript/bin/tsc'), '--typeRoots', resolve('node_modules/@types')];
    expect(await run(project, process.execPath, ...tsc, ...options, 'typed.mts')).toBe('');
  });
});
