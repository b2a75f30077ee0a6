import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { csvLines, definitionOf, feedRows, FIELDS, HEADERS, mapRows, type Row } from '../feed';
import { csvFeed, textInput } from '../inputs';
import { printTable, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig } from '../rig';

interface Shape {
  name: string;
  /** As a share of the benchmark's rows. */
  share?: number;
  definition?: object;
  sql?: string;
  headers?: string[];
  row?(row: Row, index: number, day: number): Row;
  delimiter?: string;
  encoding?: string;
}

const EXTRA = Array.from({ length: 90 }, (_, index) => `extra_${index}`);
const EXISTING = `
  CREATE TABLE products (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, vendor text NOT NULL, sku varchar(20) NOT NULL,
    title text NOT NULL, brand text, category text, ean text, price numeric(12, 2), currency text, stock int, weight_g int,
    description text, active boolean NOT NULL DEFAULT true, updated_at timestamptz DEFAULT now(), UNIQUE (vendor, sku))`;
const TOUCH = `
  CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.updated_at = now(); RETURN NEW; END';
  CREATE TRIGGER touch BEFORE INSERT OR UPDATE ON products FOR EACH ROW EXECUTE FUNCTION touch()`;
const DEFAULTS = `ALTER TABLE products ALTER stock SET DEFAULT 0, ALTER currency SET DEFAULT 'EUR'`;
const onExisting = definitionOf({
  catalog: { table: { name: 'products', supplierColumn: 'vendor', activeColumn: 'active' } },
});

const SHAPES: Shape[] = [
  { name: 'Plain' },
  {
    name: '100 columns',
    share: 0.1,
    headers: [...HEADERS, ...EXTRA],
    definition: definitionOf({
      catalog: {
        fields: { ...FIELDS, ...Object.fromEntries(EXTRA.map((name) => [name, { type: 'text' }])) },
      },
    }),
    row: (row) => [...row, ...EXTRA.map((_, index) => `${row[3]} ${index}`)],
  },
  {
    name: '2 KB of multi-line text a row',
    share: 0.1,
    row: (row) => row.with(9, `${row[9]}\n`.repeat(26).trim()),
  },
  {
    name: 'An unused column changes on every row',
    headers: [...HEADERS, 'exported'],
    row: (row, _, day) => [...row, `day ${day}`],
  },
  {
    name: 'Semicolons, decimal commas, windows-1251',
    definition: definitionOf({ feed: { file: { encoding: 'windows-1251' } } }),
    delimiter: ';',
    encoding: 'windows-1251',
    row: (row) => row.with(1, `Кабель ${row[8]}`).with(5, String(row[5]).replace('.', ',')),
  },
  {
    name: 'A key of three fields',
    definition: definitionOf({ catalog: { key: ['brand', 'sku', 'weight_g'] } }),
  },
  { name: 'An existing table', sql: EXISTING, definition: onExisting },
  { name: 'An existing table with defaults', sql: `${EXISTING}; ${DEFAULTS}`, definition: onExisting },
  {
    name: 'An existing table with a trigger of its own',
    sql: `${EXISTING}; ${TOUCH}`,
    definition: onExisting,
  },
  { name: 'batchRows: 50000', definition: definitionOf({ feed: { batchRows: 50_000 } }) },
];

function fileOf(
  { name, headers = HEADERS, row: change, delimiter, encoding }: Shape,
  rows: number,
  day: number,
) {
  if (!change) return csvFeed({ rows, day });
  const lines = () =>
    csvLines(
      headers,
      mapRows(feedRows({ rows, day }), (row, index) => change(row, index, day)),
      delimiter,
    );
  return textInput(
    `${name.replace(/\W+/g, '-')}-${rows}-${day}.csv`,
    lines,
    encoding ? createSinglebyteEncoder(encoding) : undefined,
  );
}

/** Files and tables that the fast path was not made for. One run each. */
export async function shapes({ rows: all }: BenchOptions) {
  const results: string[][] = [];
  for (const shape of SHAPES) {
    const rows = all * (shape.share ?? 1);
    const files = [await fileOf(shape, rows, 0), await fileOf(shape, rows, 1)];
    await withRig(openRig('command', {}), async (rig) => {
      if (shape.sql) await rig.database.run(shape.sql);
      await rig.define(shape.definition ?? definitionOf());
      const [first, next] = [await rig.import(files[0]!), await rig.import(files[1]!)];
      results.push([
        shape.name,
        whole(rows),
        time(first.seconds),
        time(next.seconds),
        `${whole(Math.max(first.megabytes, next.megabytes))} MB`,
      ]);
    });
  }
  printTable('Other shapes', ['Input', 'Rows', 'First load', 'Next day', 'Largest process'], results);
}

/** Time and memory as the file grows. */
export async function scale({ rows: unit }: BenchOptions) {
  const results: string[][] = [];
  for (const rows of [unit, 3 * unit, 10 * unit]) {
    const files = [await csvFeed({ rows }), await csvFeed({ rows, day: 1 })];
    await withRig(openRig('command'), async (rig) => {
      const [first, next] = [await rig.import(files[0]!), await rig.import(files[1]!)];
      results.push([
        whole(rows),
        ...[first, next].flatMap(({ seconds, megabytes }) => [time(seconds), `${whole(megabytes)} MB`]),
      ]);
    });
  }
  printTable('Growth', ['Rows', 'First load', 'Largest process', 'Next day', 'Largest process'], results);
}
