import { join } from 'node:path';
import { xlsxFeed } from '../inputs';
import { printTable, ratio, Samples, time, whole, type BenchOptions } from '../measure';
import { openRig, run, withRig } from '../rig';

const TO_CSV = `
  const { readFile, utils } = require('xlsx');
  const { Sheets, SheetNames } = readFile(process.argv[1], { dense: true });
  require('fs').writeFileSync(process.argv[2], utils.sheet_to_csv(Sheets[SheetNames[0]]));`;

/** Against SheetJS to CSV, followed by the hand-written SQL. */
export async function workbooks({ rows: large, runs }: BenchOptions) {
  const rows = large / 10;
  const jobs = [
    { name: `${whole(rows)} rows, first load`, file: await xlsxFeed({ rows }) },
    { name: `${whole(rows)} rows, next day`, file: await xlsxFeed({ rows, day: 1 }) },
  ];
  const samples = new Samples();
  for (let turn = 0; turn < runs; turn++) {
    await withRig(openRig('command'), async (rig) => {
      const converted = join(rig.installation.folder, 'converted.csv');
      for (const { name, file } of jobs) {
        const convert = () => run(process.execPath, ['-e', TO_CSV, file, converted]).then(() => converted);
        samples.add(name, 'baseline', await rig.baseline(file, convert));
        const { seconds, megabytes } = await rig.import(file);
        samples.add(name, 'product', seconds);
        samples.add(name, 'memory', megabytes);
        await rig.expectSameRows();
      }
    });
  }
  const largeFile = await xlsxFeed({ rows: large });
  const streamed = await withRig(openRig('command'), (rig) => rig.import(largeFile));
  printTable(
    'xlsx',
    ['Job', 'SheetJS and SQL', 'Feedwright', 'Speed', 'Largest process'],
    [
      ...jobs.map(({ name }) => {
        const [baseline, product] = [samples.median(name, 'baseline'), samples.median(name, 'product')];
        return [
          name,
          time(baseline),
          time(product),
          ratio(baseline, product),
          `${whole(samples.max(name, 'memory'))} MB`,
        ];
      }),
      [`${whole(large)} rows, first load`, '', time(streamed.seconds), '', `${whole(streamed.megabytes)} MB`],
    ],
  );
}
