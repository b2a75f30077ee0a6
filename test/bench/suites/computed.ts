import { definitionOf, HEADERS } from '../feed';
import { csvFeed } from '../inputs';
import { printTable, ratio, Samples, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig } from '../rig';

const COMPUTED = {
  inputs: {
    cost: { from: 'price', type: 'decimal' },
    grams: { from: 'weight_g', type: 'integer' },
    name: 'title',
  },
  lookups: { fx: { values: { EUR: 1, USD: 0.92 } } },
  // It leaves out a fiftieth, so that both feeds store about as much.
  where: 'stock >= 10 and cost > 0',
  columns: {
    ...Object.fromEntries(HEADERS.map((name) => [name, name])),
    title: { compute: "concat(brand, ' ', name)" },
    price: { compute: "ending(cost * lookup('fx', currency) * 1.3, 0.99)" },
    weight_g: { compute: 'round(grams / 12 * 1.05)' },
  },
};
const FEEDS = { plain: definitionOf(), computed: definitionOf({ feed: COMPUTED }) };

/** Three computed fields and a filter, in turn with the plain feed on the same files. */
export async function computed({ rows, runs }: BenchOptions) {
  const jobs = { 'First load': await csvFeed({ rows, day: 0 }), 'Next day': await csvFeed({ rows, day: 1 }) };
  const samples = new Samples();
  for (let run = 0; run < runs; run++) {
    for (const [feed, definition] of Object.entries(FEEDS)) {
      await withRig(openRig('command', definition), async (rig) => {
        for (const [job, file] of Object.entries(jobs)) {
          const { seconds, megabytes } = await rig.import(file);
          samples.add(job, feed, seconds);
          samples.add(job, `${feed} memory`, megabytes);
        }
      });
    }
  }
  printTable(
    `Computed fields: ${whole(rows)} rows`,
    ['Job', 'Plain feed', 'Computed', 'Times as long', 'Largest process'],
    Object.keys(jobs).map((job) => {
      const [plain, own] = [samples.median(job, 'plain'), samples.median(job, 'computed')];
      return [
        job,
        time(plain),
        time(own),
        ratio(own, plain),
        `${whole(samples.max(job, 'computed memory'))} MB`,
      ];
    }),
  );
}
