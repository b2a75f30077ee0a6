import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { runChaos } from './run';

const VIOLATIONS_SHOWN = 20;
const PROGRESS_EVERY_FAULTS = 50;

const { values } = parseArgs({ options: { seed: { type: 'string' }, faults: { type: 'string' } } });
const [seed, faults] = [Number(values.seed ?? randomInt(1_000_000)), Number(values.faults ?? 1_000)];
if (!Number.isInteger(seed) || !Number.isInteger(faults) || faults < 0) {
  console.error('Usage: npm run chaos -- [--seed N] [--faults N]');
  process.exit(2);
}

const interrupted = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => interrupted.abort(new Error('Interrupted.')));
const seconds = () => Math.round(performance.now() / 1000);

console.error(`Seed ${seed}, ${faults} faults`);
try {
  const { violations, ...report } = await runChaos({
    seed,
    faults,
    signal: interrupted.signal,
    onProgress(done, imports) {
      if (done % PROGRESS_EVERY_FAULTS === 0)
        console.error(`${seconds()} s: ${done} faults, ${imports} imports`);
    },
  });
  console.log(
    JSON.stringify({ seed, faults, seconds: seconds(), ...report, violations: violations.length }, null, 2),
  );
  for (const violation of violations.slice(0, VIOLATIONS_SHOWN)) console.error(violation);
  process.exit(violations.length > 0 ? 1 : 0);
} catch (error) {
  console.error(error);
  process.exit(1);
}
