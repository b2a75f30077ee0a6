import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';

const START_MS_MAX = 120_000;
const POLL_MS = 50;
const LOG_CHARACTERS_SHOWN = 3_000;

/** Starts a server for tests, waits until it is ready, and gives the function that SIGKILLs it. */
export async function startServerProcess(
  [program, ...args]: [string, ...string[]],
  logFile: string,
  isReady: (log: string) => boolean | Promise<boolean>,
): Promise<() => Promise<void>> {
  const output = openSync(logFile, 'w');
  const child = spawn(program, args, { stdio: ['ignore', output, output] });
  closeSync(output);
  const exited = once(child, 'exit');
  const kill = async (): Promise<void> => {
    child.kill('SIGKILL');
    await exited;
  };
  for (const deadline = Date.now() + START_MS_MAX; ; await setTimeout(POLL_MS)) {
    const log = readFileSync(logFile, 'utf8');
    if (await isReady(log)) return kill;
    if (child.exitCode !== null || Date.now() > deadline) {
      await kill();
      throw new Error(`${program} did not start:\n${log.slice(-LOG_CHARACTERS_SHOWN)}`);
    }
  }
}
