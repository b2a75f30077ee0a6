import { csvFeed } from '../inputs';
import { printTable, ratio, Samples, time, whole, type BenchOptions } from '../measure';
import { hasDuckDb, openRig, withRig, type Mode } from '../rig';
import { startBenchS3 } from '../s3';

const JOBS = [
  { name: 'First load', feed: { day: 0 } },
  { name: 'Next day, 3% differs', feed: { day: 1 }, duckDb: true },
  { name: 'Nothing differs', feed: { day: 1 } },
  { name: 'Next day, rows shuffled', feed: { day: 2, shuffle: true }, duckDb: true },
  { name: 'Next day, until reconciled and published', feed: { day: 3 }, until: 'reconciled' },
];

const TITLES: Record<Mode, string> = {
  command: 'The command hosts the services',
  server: 'The command talks to a running server',
  kafka: 'On Kafka and S3, one process per service',
};

/** A week of one feed, the baseline and the product in turn on each file. */
export const daily = (mode: Mode) =>
  async function ({ rows, runs }: BenchOptions) {
    const files: string[] = [];
    for (const { feed } of JOBS) files.push(await csvFeed({ rows, ...feed }));
    const withDuckDb = mode !== 'kafka' && (await hasDuckDb());
    const samples = new Samples();
    const changes: string[] = [];
    const sizes: string[] = [];

    for (let run = 0; run < runs; run++) {
      const s3 = mode === 'kafka' ? await startBenchS3() : undefined;
      await withRig(openRig(mode, undefined, s3?.env), async (rig) => {
        for (const [index, { name, until, duckDb }] of JOBS.entries()) {
          const hasRival = duckDb && withDuckDb;
          if (hasRival) samples.add(name, 'duckDb', await rig.duckDb(files[index - 1]!, files[index]!));
          samples.add(name, 'baseline', await rig.baseline(files[index]!));
          const { seconds, megabytes, counts, stored } = await rig.import(files[index]!, { until });
          samples.add(name, 'product', seconds);
          samples.add(name, 'memory', megabytes);
          changes[index] = [counts.added, counts.changed, counts.deactivated].map(whole).join(' / ');
          sizes[index] = s3 ? '' : stored;
          await rig.expectSameRows();
          if (hasRival) await rig.expectSameRows('rival.items');
        }
      }).finally(() => s3?.stop());
    }
    printTable(
      `${TITLES[mode]}: ${whole(rows)} rows`,
      [
        'Job',
        'Added / changed / deactivated',
        'Hand-written SQL',
        'DuckDB script',
        'Feedwright',
        'Speed',
        'Largest process',
        'Stored',
      ],
      JOBS.map(({ name, duckDb }, index) => {
        const [baseline, product] = [samples.median(name, 'baseline'), samples.median(name, 'product')];
        return [
          name,
          changes[index]!,
          time(baseline),
          duckDb && withDuckDb ? time(samples.median(name, 'duckDb')) : '',
          time(product),
          ratio(baseline, product),
          `${whole(samples.max(name, 'memory'))} MB`,
          sizes[index]!,
        ];
      }),
    );
  };

const DAYS_SHOWN = [1, 7, 14];

/** Each day's changes cut the stored runs shorter, until a new chain starts. */
export async function weeks({ rows }: BenchOptions) {
  const results: string[][] = [];
  await withRig(openRig('command'), async (rig) => {
    for (let day = 0; day <= Math.max(...DAYS_SHOWN); day++) {
      const file = await csvFeed({ rows, day });
      const [baseline, { seconds, stored }] = [await rig.baseline(file), await rig.import(file)];
      if (DAYS_SHOWN.includes(day))
        results.push([String(day), time(baseline), time(seconds), ratio(baseline, seconds), stored]);
    }
    await rig.expectSameRows();
  });
  printTable(
    `Two weeks of ${whole(rows)} rows`,
    ['Day', 'Hand-written SQL', 'Feedwright', 'Speed', 'Stored'],
    results,
  );
}
