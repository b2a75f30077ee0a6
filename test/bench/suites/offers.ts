import { setTimeout } from 'node:timers/promises';
import { gtin } from '../../support/offers';
import { until } from '../../support/until';
import { csvLines, feedRows, FIELDS, HEADERS, mapRows } from '../feed';
import { textInput } from '../inputs';
import { printTable, ratio, Samples, seconds, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig, type Rig } from '../rig';

/** Two or three offers for each product. */
const PRODUCTS_PER_OFFER = 0.4;
const CHANGED = 100;
const CHANGES_PER_RUN = 10;
const [OFFERS, PRODUCTS] = ['feedwright_default.offers', 'feedwright_default.products'];

const ean = { type: 'gtin' };
const DEFINITION = {
  catalogs: {
    offers: { key: ['sku'], fields: { ...FIELDS, ean } },
    products: { key: ['ean'], fields: { ...FIELDS, ean, supplied_by: { type: 'text' } } },
  },
  feeds: { bench: { catalog: 'offers', mode: 'snapshot' } },
};
const BEST = {
  catalog: 'products',
  mode: 'snapshot',
  approval: 'auto',
  source: { catalog: 'offers' },
  prefer: ['stock = 0', 'cost'],
  inputs: { cost: { from: 'price', type: 'decimal' } },
  columns: {
    ...Object.fromEntries(HEADERS.map((name) => [name, name])),
    supplied_by: '_supplier',
    price: { compute: 'round(cost * 1.3, 2)' },
    title: { prefer: ['brand'] },
    stock: { combine: 'sum' },
  },
};

const WRONG_PRODUCTS = `
  SELECT count(*)::int AS wrong FROM ${PRODUCTS} p
  FULL JOIN (
    SELECT DISTINCT ON (ean) ean, round(price * 1.3, 2) AS price, sum(stock) OVER (PARTITION BY ean) AS stock
    FROM ${OFFERS} o ORDER BY ean, o.stock = 0, o.price) best USING (ean)
  WHERE (p.price, p.stock) IS DISTINCT FROM (best.price, best.stock)`;

function offersFile(rows: number) {
  const products = Math.ceil(rows * PRODUCTS_PER_OFFER);
  const offers = () =>
    mapRows(feedRows({ rows }), (row, index) => row.with(4, gtin((index * 7919) % products)));
  return textInput(`offers-${rows}.csv`, () => csvLines(HEADERS, offers()));
}

/** Seconds from the commit of some changed offers until a reader sees all their products changed. */
async function follow({ database }: Rig, changed: { sku: string; ean: string }[]) {
  const eans = changed.map(({ ean }) => ean);
  const total = async () =>
    (
      await database.one<{ sum: number }>(
        `SELECT sum(stock)::int FROM ${PRODUCTS} WHERE _supplier = 'best' AND ean = ANY ($1)`,
        [eans],
      )
    ).sum;
  const before = await total();
  await database.run(
    `UPDATE ${OFFERS} SET price = price - 1, stock = stock + 1 WHERE _supplier = 'bench' AND sku = ANY ($1)`,
    [changed.map(({ sku }) => sku)],
  );
  return seconds(() => until(async () => (await total()) === before + changed.length, 'the merge'));
}

/** The first merge beside the first load of the same offers, and how soon a small change follows. */
export async function offers({ rows, runs }: BenchOptions) {
  const file = await offersFile(rows);
  const samples = new Samples();
  for (let run = 0; run < runs; run++) {
    await withRig(openRig('command', DEFINITION), async (rig) => {
      const load = await rig.import(file);
      await rig.define({ feeds: { best: BEST } });
      await rig.rest();
      const merge = await rig.command(['fetch', 'best', '--json', '--until', 'applied']);
      await rig.command(['retry', JSON.parse(merge.stdout).id]);
      for (const [job, { seconds, megabytes }] of Object.entries({ load, merge })) {
        samples.add(job, 'seconds', seconds);
        samples.add(job, 'memory', megabytes);
      }

      await rig.installation.serve();
      const picked = await rig.database.rows<{ sku: string; ean: string }>(
        `SELECT sku, ean FROM ${OFFERS} ORDER BY hashtext(sku) LIMIT ${CHANGED * CHANGES_PER_RUN}`,
      );
      await rig.rest();
      for (let change = 0; change < CHANGES_PER_RUN; change++) {
        // Commits come at any moment between two looks at the log.
        await setTimeout(500 + change * 37);
        samples.add('change', 'seconds', await follow(rig, picked.splice(0, CHANGED)));
      }
      const { wrong } = await rig.database.one<{ wrong: number }>(WRONG_PRODUCTS);
      if (wrong > 0) throw new Error(`${wrong} products differ from what SQL makes of the offers.`);
    });
  }
  const [load, merge] = [samples.median('load', 'seconds'), samples.median('merge', 'seconds')];
  const memory = (job: string) => `${whole(samples.max(job, 'memory'))} MB`;
  printTable(
    `Offers: ${whole(rows)} for ${whole(rows * PRODUCTS_PER_OFFER)} products`,
    ['Job', 'Median', 'Slowest', 'Times a first load', 'Largest process'],
    [
      ['First load of the offers', time(load), time(samples.max('load', 'seconds')), '', memory('load')],
      [
        'First merge',
        time(merge),
        time(samples.max('merge', 'seconds')),
        ratio(merge, load),
        memory('merge'),
      ],
      [
        `${CHANGED} changed offers`,
        time(samples.median('change', 'seconds')),
        time(samples.max('change', 'seconds')),
      ],
    ],
  );
}
