import { execFile } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { cleanEnv, createInstallation, EXECUTABLE } from '@feedwright/testing/cli';
import { accepts, freePort, startServerProcess } from '@feedwright/testing/programs';

const PAGE = 'docs/tutorial.md';
const PORT = '8091';
/** A command and its output, up to the next command or the end of the block. */
const STEP = /^\$ (.+)\n((?:(?!\$ |```).*\n)*)/gm;
const ID = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g;

/** Ids are numbered as they appear, so the page must still name the right import in each place. */
function normalised(page: string) {
  const ids = idsIn(page);
  return page
    .replace(ID, (id) => `ID${ids.indexOf(id)}`)
    .replace(/\b[\da-f]{12,}\b/g, 'HASH')
    .replace(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\dZ/g, 'TIME');
}
const idsIn = (text: string) => [...new Set(text.match(ID))];

test('the commands of the tutorial print what it shows', async () => {
  const page = readFileSync(PAGE, 'utf8');
  const { folder, env: settings, remove } = await createInstallation();
  const port = String(await freePort());
  const env = cleanEnv(settings);
  let stopReceiver;

  const shell = (command: string) =>
    new Promise<string>((done) => {
      const script = `feedwright() { "$0" "${EXECUTABLE}" "$@"; }; ${command} 2>&1`;
      execFile('sh', ['-c', script, process.execPath], { cwd: folder, env }, (_, output) => done(output));
    });

  /** Each command has a shell of its own, so variables and the background job are kept here. */
  async function run(command: string) {
    const [, name, value] = /^export (\w+)=(.+)/.exec(command) ?? [];
    if (name) env[name] = await shell(`printf %s ${value}`);
    else if (command.endsWith(' &')) {
      const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
      stopReceiver = await startServerProcess(
        ['env', ...variables, 'sh', '-c', `cd "$0" && exec ${command.slice(0, -2)}`, folder],
        join(folder, 'receiver.log'),
        () => accepts(Number(port)),
      );
    } else return shell(command);
    return '';
  }

  try {
    cpSync('examples/tutorial', folder, {
      recursive: true,
      filter: (path) => !/\.feedwright|received\.txt/.test(path),
    });
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
    for (const path of ['receiver.mjs', 'subscriber.yaml'].map((name) => join(folder, name)))
      writeFileSync(path, readFileSync(path, 'utf8').replace(PORT, port));

    const steps: string[] = [];
    for (const [, written] of page.matchAll(STEP)) {
      const command = written.replace(ID, (id) => idsIn(steps.join(''))[idsIn(page).indexOf(id)]);
      const output = (await run(command))
        .replaceAll('\r\n', '\n')
        .replaceAll('\ufeff', '')
        .replaceAll(`:${port}/`, `:${PORT}/`)
        .replace(new RegExp(`(?<=\\bby +)${userInfo().username}\\b`, 'g'), 'you');
      steps.push(`$ ${command}\n${output}`);
    }

    const actual = page.replace(STEP, () => steps.shift()!);
    if (process.env.UPDATE_TUTORIAL) writeFileSync(PAGE, actual);
    else expect(normalised(actual)).toBe(normalised(page));
    expect(actual).toContain('$ cat received.txt\nfeedwright.item.changed.v1 0042');
  } finally {
    await stopReceiver?.();
    await remove();
  }
});
