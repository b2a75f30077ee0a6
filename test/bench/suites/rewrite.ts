import { definitionOf } from '../feed';
import { csvFeed } from '../inputs';
import { printTable, ratio, Samples, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig } from '../rig';

const METHODS = ['in-place', 'switch'];
const JOBS = [
  { name: 'First load', feed: { day: 0 } },
  { name: 'Every row differs', feed: { day: 4, churn: 1 } },
];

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
          const { seconds, megabytes, id } = await rig.import(file);
          samples.add(job, 'product', seconds);
          samples.add(job, 'memory', megabytes);
          const { document } = await rig.installation.json(['status', id]);
          if ((document.publishing?.method ?? 'in-place') !== publishing)
            throw new Error(`${job} was written otherwise. ${document.publishing?.reason}`);
          await rig.expectSameRows();
        }
      });
    }
  }
  printTable(
    `Large writes: ${whole(rows)} rows`,
    ['Job', 'Hand-written SQL', 'Feedwright', 'Speed', 'Largest process'],
    JOBS.flatMap(({ name }) => METHODS.map((publishing) => titleOf(name, publishing))).map((job) => {
      const [baseline, product] = [samples.median(job, 'baseline'), samples.median(job, 'product')];
      return [
        job,
        time(baseline),
        time(product),
        ratio(baseline, product),
        `${whole(samples.max(job, 'memory'))} MB`,
      ];
    }),
  );
}
