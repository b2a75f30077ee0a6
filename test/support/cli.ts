import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '@feedwright/runtime';
import { createDatabase } from './postgres';
import { until } from './until';

export const EXECUTABLE = packagePath('dist', 'feedwright.js');

type Env = Record<string, string | undefined>;

/** The developer's own settings must not reach the process under test. */
export const cleanEnv = (env: Env = {}): Env => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('FEEDWRIGHT_'))),
  // Node parses these at every start, and tests reach no host that needs them.
  NODE_EXTRA_CA_CERTS: undefined,
  ...env,
});

/** Starts the built CLI. `stdout` and `stderr` grow as it writes. */
export function startCli(args: string[], { cwd, env }: { cwd?: string; env?: Env } = {}) {
  const child = spawn(process.execPath, [EXECUTABLE, ...args], { cwd, env: cleanEnv(env) });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const ended = once(child, 'close').then(([status]) => ({
    status: status as number | null,
    stdout: output.stdout,
    stderr: output.stderr,
  }));
  return Object.assign(output, {
    child,
    ended,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  });
}

/** A folder to run the CLI in, with a database of its own on the test server, or with the private one. */
export async function createInstallation({ env: extra = {} as Env, privateDatabase = false } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'feedwright-cli-'));
  const created = privateDatabase ? undefined : await createDatabase({ migrated: false });
  const env = {
    FEEDWRIGHT_HOME: join(folder, '.feedwright'),
    FEEDWRIGHT_DATABASE_URL: created?.url,
    ...extra,
  };
  const started: ReturnType<typeof startCli>[] = [];

  function start(args: string[], more: Env = {}) {
    started.push(startCli(args, { cwd: folder, env: { ...env, ...more } }));
    return started.at(-1)!;
  }
  const run = (args: string[], more?: Env) => start(args, more).ended;

  return {
    folder,
    env,
    database: created?.database as NonNullable<typeof created>['database'],
    start,
    run,

    /** Runs with `--json`, and fails unless standard output is one document. */
    async json(args: string[], more?: Env) {
      const result = await run(['--json', ...args], more);
      return { ...result, document: JSON.parse(result.stdout) };
    },

    async write(name: string, content: string | Uint8Array) {
      await writeFile(join(folder, name), content);
      return name;
    },

    /** `serve` on a free port. `remote` makes commands use it as its first admin. */
    async serve(args: string[] = [], more?: Env) {
      const server = start(['serve', '--json', '--port', '0', ...args], more);
      await until(() => server.stdout.endsWith('\n') || server.child.exitCode !== null, 'the server');
      const { url, signIn } = JSON.parse(server.stdout || '{}');
      if (!url) throw new Error(`The server did not start: ${server.stderr}`);
      const token: string | undefined = signIn?.split('#token=')[1];
      const remote = { FEEDWRIGHT_URL: url, FEEDWRIGHT_TOKEN: token, FEEDWRIGHT_DATABASE_URL: undefined };
      return Object.assign(server, { url: url as string, token, remote });
    },

    async remove() {
      await Promise.all(started.map((running) => running.stop()));
      await created?.drop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export type Installation = Awaited<ReturnType<typeof createInstallation>>;
