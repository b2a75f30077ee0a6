import { setTimeout } from 'node:timers/promises';
import { definitionOf } from '../feed';
import { csvFeed } from '../inputs';
import { printTable, ratio, Samples, seconds, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig, type Rig } from '../rig';

const METHODS = ['in-place', 'switch'];
const JOBS = [
  { name: 'First load', feed: { day: 0 } },
  { name: 'Every row differs', feed: { day: 4, churn: 1 } },
];

const WRITE_EVERY_MS = 50;

/** Of an application's UPDATEs meanwhile. They match no row, so they wait for no row's lock. */
async function longestWait({ database }: Rig, work: Promise<unknown>) {
  const write = () => database.run(`UPDATE feedwright_default.products SET title = '' WHERE false`);
  let [longest, working] = [0, true];
  work.finally(() => (working = false)).catch(() => undefined);
  for (; working; await setTimeout(WRITE_EVERY_MS)) longest = Math.max(longest, await seconds(write));
  return longest;
}

/** The two large writes, in place and built aside. */
export async function rewrite({ rows, runs }: BenchOptions) {
  const samples = new Samples();
  const titleOf = (name: string, publishing: string) => `${name}, publishing: ${publishing}`;
  for (let run = 0; run < runs; run++) {
    for (const publishing of METHODS) {
      await withRig(openRig('command', definitionOf({ catalog: { publishing } })), async (rig) => {
        for (const { name, feed } of JOBS) {
          const [file, job] = [await csvFeed({ rows, ...feed }), titleOf(name, publishing)];
          samples.add(job, 'baseline', await rig.baseline(file));
          const importing = rig.import(file);
          samples.add(job, 'wait', await longestWait(rig, importing));
          const { seconds, megabytes, stdout } = await importing;
          samples.add(job, 'product', seconds);
          samples.add(job, 'memory', megabytes);
          const written = JSON.parse(stdout).publishing;
          if ((written?.method ?? 'in-place') !== publishing)
            throw new Error(`${job} was written otherwise. ${written?.reason}`);
          await rig.expectSameRows();
        }
      });
    }
  }
  printTable(
    `Large writes: ${whole(rows)} rows`,
    ['Job', 'Hand-written SQL', 'Feedwright', 'Speed', 'Largest process', 'Longest wait for the table'],
    JOBS.flatMap(({ name }) => METHODS.map((publishing) => titleOf(name, publishing))).map((job) => {
      const [baseline, product] = [samples.median(job, 'baseline'), samples.median(job, 'product')];
      return [
        job,
        time(baseline),
        time(product),
        ratio(baseline, product),
        `${whole(samples.max(job, 'memory'))} MB`,
        time(samples.max(job, 'wait')),
      ];
    }),
  );
}
