import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { styleText } from 'node:util';

export const HOME = '.cache/demo';

// The demo must never reach a database, broker or bucket that this shell is set up for.
const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('FEEDWRIGHT_'));
const env = { ...Object.fromEntries(inherited), FEEDWRIGHT_HOME: HOME };

const wordsOf = (command: string): string[] =>
  Array.from(command.matchAll(/"(.+?)"|\S+/gs), ([word, quoted]) => quoted ?? word);

export function feedwright(command: string, { expectedStatus = 0, shown = true } = {}): string {
  if (shown) console.log(styleText('dim', `$ feedwright ${command}`));
  const { status, stdout } = spawnSync(process.execPath, ['dist/feedwright.js', ...wordsOf(command)], {
    env,
    encoding: 'utf8',
    stdio: ['ignore', shown ? 'inherit' : 'pipe', 'inherit'],
  });
  if (status !== expectedStatus) {
    console.error(`The demo stops here: "feedwright ${command}" ended with status ${status}.`);
    process.exit(1);
  }
  return stdout;
}

export const say = (text: string): void => console.log(`\n${styleText('bold', text)}`);
export const ask = (command: string): string => feedwright(command, { shown: false }).trim();

export const startAfresh = (): void => rmSync(HOME, { recursive: true, force: true });
