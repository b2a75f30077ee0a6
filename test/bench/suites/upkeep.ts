import { pathToFileURL } from 'node:url';
import { packagePath } from '@feedwright/runtime';
import { csvLines, definitionOf, feedRows, FIELDS, HEADERS, mapRows, type Row } from '../feed';
import { csvFeed, textInput } from '../inputs';
import { printTable, seconds, time, whole, type BenchOptions } from '../measure';
import { openRig, run, withRig, type Rig } from '../rig';

const catalog = 'products';
const TABLE = 'feedwright_default.products';
const IMPORT = ['--feed', 'bench', '--yes'];

interface Bench {
  rig: Rig;
  rows: number;
  /** The first load. */
  firstId: string;
  /** The first day's file, with each row changed in this way. */
  variant(name: string, change: (row: Row, index: number) => Row, headers?: string[]): Promise<string>;
  /** Gives the command's JSON document. */
  timed(name: string, args: string[], status?: number): Promise<{ id: string; plan: string }>;
  record(name: string, work: () => Promise<unknown>): Promise<void>;
}

async function renames({ variant, timed }: Bench) {
  const byValue = await variant('renumbered', (row) => row.with(0, `N${row[0]}`));
  const byColumn = await variant('old-keys', (row) => [...row.with(0, `P${row[0]}`), `N${row[0]}`], [
    ...HEADERS,
    'old',
  ]);
  await timed('Renaming every key, by identifyBy', ['import', byValue, ...IMPORT]);
  const { id } = await timed('Renaming every key, by previousKey', ['import', byColumn, ...IMPORT]);
  await timed('Undoing that', ['undo', id, '--yes']);
}

async function review({ variant, timed }: Bench) {
  const jumps = await variant('jumps', (row) => row.with(5, (100 * Number(row[5])).toFixed(2)));
  await timed('Setting every item aside', ['import', jumps, ...IMPORT, '--set-aside', 'value-jump']);
  await timed('review list', ['review', 'list', 'bench']);
  await timed('review accept', ['review', 'accept', 'bench', '--yes']);
}

async function corrections({ rig, rows, firstId, variant, timed }: Bench) {
  await timed('reread', ['reread', firstId], 3);
  const spoilt = await variant('spoilt', (row, index) => (index % 10 ? row : row.with(5, 'on request')));
  const { id } = await timed('A file with every tenth row bad', ['import', spoilt, ...IMPORT], 1);
  const cells = Array.from({ length: rows / 10 }, (_, at) => ({
    kind: 'cell',
    row: 2 + 10 * at,
    field: 'price',
    value: '9.99',
  }));
  const list = await rig.installation.write('corrections.json', JSON.stringify(cells));
  await timed('Correcting each of those cells', ['correct', id, '--from', list, '--yes']);

  const next = await csvFeed({ rows, day: 1 });
  const scheduled = await timed('Scheduling a file', [
    'import',
    next,
    ...IMPORT,
    '--effective',
    '2999-01-01T00:00Z',
  ]);
  await timed('Applying it', ['approve', scheduled.id, '--plan', scheduled.plan, '--effective', 'now']);
}

/** An export first makes history of what was written, so one that finds nothing times just that. */
async function outsideWrites({ rig, rows, firstId, timed }: Bench) {
  const { database } = rig;
  const hide = (sql: string) => database.run(`${sql}; DELETE FROM feedwright.outside_writes`);
  await hide(`UPDATE ${TABLE} SET stock = stock + 1`);
  await timed('reconcile, where every row differs', ['reconcile', firstId], 4);
  await timed('repair', ['repair', firstId, '--yes']);

  // The log's statistics then say that it is empty, as they nearly always do.
  await rig.rest();
  await database.run(`DO $$ DECLARE item record; BEGIN
    FOR item IN SELECT sku FROM ${TABLE} LIMIT ${rows / 5} LOOP
      UPDATE ${TABLE} SET stock = stock + 1 WHERE _supplier = 'bench' AND sku = item.sku; COMMIT;
    END LOOP; END $$`);
  const takeIn = (name: string) => timed(name, ['export', catalog, '--search', 'nothing']);
  await takeIn(`Taking in ${whole(rows / 5)} transactions of one row`);
  await database.run(`UPDATE ${TABLE} SET title = title || '!'`);
  await takeIn('Taking in an edit of every title');
  await timed('override list', ['override', 'list', catalog]);
  await timed('override clear --all', [
    'override',
    'clear',
    catalog,
    '--all',
    '--supplier',
    'bench',
    '--yes',
  ]);
  await database.run(`ALTER TABLE ${TABLE} DISABLE TRIGGER USER; UPDATE ${TABLE} SET stock = stock + 1`);
  await takeIn('Settling a gap in which every row changed');
}

async function definitions({ rig, timed, record }: Bench) {
  const columns = Object.fromEntries(HEADERS.map((header) => [header, header]));
  async function define(name: string, fields: object, publish: string, feed: object, ...flags: string[]) {
    const definition = definitionOf({ catalog: { fields, publish: [publish] }, feed: { columns: feed } });
    await timed(name, [
      'define',
      await rig.installation.write('new.json', JSON.stringify(definition)),
      ...flags,
    ]);
  }
  const added = { ...FIELDS, note: { type: 'text' } };
  await define('Rehearsing a definition', added, 'stock', columns, '--dry-run');
  await define('Adding a field', added, 'stock', columns);
  const { stock, ...others } = { ...added, stock: { type: 'decimal', scale: 1 } };
  await define('Retyping a published field', { ...others, stock }, 'stock', columns);
  const renamed = { ...others, units: { ...stock, renamedFrom: 'stock' } };
  await define('Renaming it', renamed, 'units', { ...columns, stock: undefined, units: 'stock' });

  const library = pathToFileURL(packagePath('dist', 'library.js')).href;
  const program = `const feedwright = await (await import('${library}')).createFeedwright();
    await feedwright.call('GET /v1/catalogs/{catalog}/items', { catalog: '${catalog}' });
    await feedwright.close();`;
  await record('A program that opens the library and reads a page', () =>
    run(process.execPath, ['--input-type=module', '--eval', program], { env: rig.installation.env }),
  );
  await timed('remove feed', ['remove', 'feed', 'bench', '--yes']);
  await timed('remove catalog', ['remove', 'catalog', catalog, '--yes']);
}

const GROUPS: [(bench: Bench) => Promise<void>, object][] = [
  [renames, definitionOf({ catalog: { identifyBy: 'ean' }, feed: { previousKey: 'old' } })],
  [review, definitionOf({ feed: { guards: { maxJump: { price: '50%' } } } })],
  [corrections, definitionOf()],
  [outsideWrites, definitionOf()],
  [definitions, definitionOf({ catalog: { publish: ['stock'] } })],
];

/** Jobs that usually touch a few items, done to every item of a catalog with a tenth of the rows. */
export async function upkeep({ rows: all }: BenchOptions) {
  const rows = all / 10;
  const results: string[][] = [];
  for (const [jobs, definition] of GROUPS) {
    await withRig(openRig('command', definition), async (rig) =>
      jobs({
        rig,
        rows,
        firstId: (await rig.import(await csvFeed({ rows }), { until: 'reconciled' })).id,
        variant: (name, change, headers = HEADERS) =>
          textInput(`${name}-${rows}.csv`, () => csvLines(headers, mapRows(feedRows({ rows }), change))),
        async timed(name, args, status) {
          const { seconds, megabytes, stdout } = await rig.command([...args, '--json'], status);
          results.push([name, time(seconds), `${whole(megabytes)} MB`]);
          return JSON.parse(stdout);
        },
        record: async (name, work) => void results.push([name, time(await seconds(work))]),
      }),
    );
  }
  printTable(
    `Upkeep of ${whole(rows)} items, hosted by the command`,
    ['Job', 'Time', 'Largest process'],
    results,
  );
}
