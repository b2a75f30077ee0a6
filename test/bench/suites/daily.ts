import { csvFeed } from '../inputs';
import { printTable, ratio, Samples, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig, type Mode } from '../rig';

const JOBS = [
  { name: 'First load', feed: { day: 0 } },
  { name: 'Next day, 3% differs', feed: { day: 1 } },
  { name: 'Nothing differs', feed: { day: 1 } },
  { name: 'Next day, rows shuffled', feed: { day: 2, shuffle: true } },
  { name: 'Next day, until reconciled and published', feed: { day: 3 }, until: 'reconciled' },
  { name: 'Every row differs', feed: { day: 4, churn: 1 } },
];

const TITLES: Record<Mode, string> = {
  command: 'The command hosts the services',
  server: 'The command talks to a running server',
  kafka: 'Through Kafka, one process per service',
};

/** A week of one feed, the baseline and the product in turn on each file. */
export const daily = (mode: Mode) =>
  async function ({ rows, runs }: BenchOptions) {
    const files: string[] = [];
    for (const { feed } of JOBS) files.push(await csvFeed({ rows, ...feed }));
    const samples = new Samples();
    const changes: string[] = [];
    const sizes: string[] = [];

    for (let run = 0; run < runs; run++) {
      await withRig(openRig(mode), async (rig) => {
        for (const [index, { name, until }] of JOBS.entries()) {
          samples.add(name, 'baseline', await rig.baseline(files[index]!));
          const { seconds, megabytes, counts, stored } = await rig.import(files[index]!, { until });
          samples.add(name, 'product', seconds);
          samples.add(name, 'memory', megabytes);
          changes[index] = [counts.added, counts.changed, counts.deactivated].map(whole).join(' / ');
          sizes[index] = stored;
          await rig.expectSameRows();
        }
      });
    }
    printTable(
      `${TITLES[mode]}: ${whole(rows)} rows`,
      [
        'Job',
        'Added / changed / deactivated',
        'Hand-written SQL',
        'Feedwright',
        'Speed',
        'Largest process',
        'Stored',
      ],
      JOBS.map(({ name }, index) => {
        const [baseline, product] = [samples.median(name, 'baseline'), samples.median(name, 'product')];
        return [
          name,
          changes[index]!,
          time(baseline),
          time(product),
          ratio(baseline, product),
          `${whole(samples.max(name, 'memory'))} MB`,
          sizes[index]!,
        ];
      }),
    );
  };
