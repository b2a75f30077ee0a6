import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { csvLines, definitionOf, feedRows, type Row } from '../feed';
import { csvFeed, textInput } from '../inputs';
import { printTable, ratio, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig } from '../rig';

const VARIANTS_EACH = 5;
const IMAGES_EACH = 3;
const HEADERS = ['Handle', 'Title', 'Vendor', 'Type', 'SKU', 'Label', 'Stock', 'Images'];

const FEED = {
  catalog: 'products',
  supplier: 'outfitter',
  mode: 'snapshot',
  onDuplicate: 'merge',
  columns: { handle: 'Handle', title: 'Title', brand: 'Vendor', category: 'Type' },
  also: {
    variants: { columns: { sku: 'SKU', product: 'Handle', label: 'Label', stock: 'Stock' } },
    images: {
      each: { split: 'Images', by: '|' },
      columns: { product: 'Handle', url: '$value', position: '$index' },
      missing: { delete: true },
    },
  },
};

/** Each product of the plain feed becomes a family. Where its stock moves, one variant and one image change. */
function* familyRows(products: number, day: number): Iterable<Row> {
  for (const [sku, title, brand, category, , , , stock] of feedRows({ rows: products, day })) {
    const images = Array.from(
      { length: IMAGES_EACH },
      (_, index) => `https://example.com/${sku}-${index || stock}.jpg`,
    );
    yield [`p-${sku}`, title!, brand!, category!, `${sku}-0`, 'Size 0', stock!, images.join('|')];
    for (let size = 1; size < VARIANTS_EACH; size++)
      yield [`p-${sku}`, '', '', '', `${sku}-${size}`, `Size ${size}`, size, ''];
  }
}

/** The same catalogs in tables that Feedwright creates, as the plain feed's is. */
function created({ products, variants, images }) {
  const own = ({ table, fields, ...catalog }) => ({
    ...catalog,
    fields: Object.fromEntries(
      Object.entries<object>(fields).map(([name, field]) => [
        name,
        name === 'brand' ? { type: 'text' } : { ...field, column: undefined },
      ]),
    ),
  });
  return { products: own(products), variants: own(variants), images: own(images) };
}

/** Both kinds of table have foreign keys. Those of examples/shop also have generated ids, and a table of brands. */
export async function families({ rows }: BenchOptions) {
  const { catalogs } = parse(await readFile('examples/shop/feedwright.yaml', 'utf8'));
  const products = rows / VARIANTS_EACH;
  const records = products * (1 + VARIANTS_EACH + IMAGES_EACH);
  const familyFile = (day: number) =>
    textInput(`families-${rows}-${day}.csv`, () => csvLines(HEADERS, familyRows(products, day)));
  const files = [await familyFile(0), await familyFile(1)];
  const jobs = [
    {
      name: 'Plain',
      records: rows,
      files: [await csvFeed({ rows, day: 0 }), await csvFeed({ rows, day: 1 })],
      definition: definitionOf(),
    },
    {
      name: 'Families, created tables',
      records,
      files,
      definition: { catalogs: created(catalogs), feeds: { bench: FEED } },
    },
    { name: "Families, the shop's tables", records, files, definition: { catalogs, feeds: { bench: FEED } } },
  ];

  const results: string[][] = [];
  let plainRate: number | undefined;
  for (const { name, records, files, definition } of jobs) {
    await withRig(openRig('command', {}), async (rig) => {
      await rig.database.run(await readFile('examples/shop/schema.sql', 'utf8'));
      await rig.define(definition);
      const [first, next] = [await rig.import(files[0]!), await rig.import(files[1]!)];
      const same = await rig.import(files[1]!);
      const rate = records / first.seconds;
      plainRate ??= rate;
      const memory = `${whole(Math.max(first.megabytes, next.megabytes))} MB`;
      results.push([
        name,
        whole(records),
        time(first.seconds),
        ratio(rate, plainRate),
        time(next.seconds),
        time(same.seconds),
        memory,
        next.stored,
      ]);
    });
  }
  printTable(
    'One file, three tables',
    [
      'Feed',
      'Records',
      'First load',
      'Records a second',
      'Next day',
      'The same again',
      'Largest process',
      'Stored next day',
    ],
    results,
  );
}
