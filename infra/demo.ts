import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { styleText } from 'node:util';

const HOME = '.cache/demo';
const EXAMPLE = 'examples/tea-shop';
const WAITING_FOR_APPROVAL = 3;

// The demo must never reach a database, broker or bucket that this shell is set up for.
const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('FEEDWRIGHT_'));
const env = { ...Object.fromEntries(inherited), FEEDWRIGHT_HOME: HOME };

function feedwright(command: string, { expectedStatus = 0, shown = true } = {}): string {
  if (shown) console.log(styleText('dim', `$ feedwright ${command}`));
  const { status, stdout } = spawnSync(process.execPath, ['dist/feedwright.js', ...command.split(' ')], {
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

const say = (text: string): void => console.log(`\n${styleText('bold', text)}`);
const ask = (command: string): string => feedwright(command, { shown: false }).trim();

rmSync(HOME, { recursive: true, force: true });

say('1. Define a catalog and a feed. A private PostgreSQL starts on demand.');
feedwright(`define ${EXAMPLE}/feedwright.yaml`);

say("2. Import Monday's file.");
feedwright(`import ${EXAMPLE}/monday.csv --feed wholesaler --yes`);
const { cursor } = JSON.parse(ask('events products').split('\n').at(-1) ?? '');

say("3. Preview Tuesday's file. Nothing changes yet.");
feedwright(`import ${EXAMPLE}/tuesday.csv --feed wholesaler`, { expectedStatus: WAITING_FOR_APPROVAL });
const [{ id, plan }] = JSON.parse(ask('imports --status planned --json')).items;

say('4. Approve exactly that plan. It is applied, then checked against the committed rows.');
feedwright(`approve ${id} --plan ${plan}`);

say('5. These are the change events that downstream systems get for Tuesday.');
feedwright(`events products --after ${cursor}`);

say('Look around:');
console.log(`  export FEEDWRIGHT_HOME=${HOME}\n  npx feedwright export products\n  npx feedwright serve`);
