import { ask, feedwright, HOME, say, startAfresh } from './terminal';

const EXAMPLE = 'examples/tea-shop';
const WAITING_FOR_APPROVAL = 3;

startAfresh();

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
