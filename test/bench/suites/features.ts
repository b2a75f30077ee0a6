import { csvLines, definitionOf, feedRows, HEADERS, mapRows } from '../feed';
import { csvFeed, textInput } from '../inputs';
import { medianSeconds, printTable, seconds, time, whole, type BenchOptions } from '../measure';
import { openRig, withRig, type Rig } from '../rig';

const catalog = 'products';
const PAGE_RUNS = 21;

async function pages({ api }: Rig, firstId: string, nextId: string, rows: number) {
  const keys = [...mapRows(feedRows({ rows }), (row) => String(row[0]))];
  const keyOf = (run: number) => keys[Math.floor(((run + 0.5) / PAGE_RUNS) * rows)]!;
  const changes = (id: string, filter = {}) => api.call('GET /v1/imports/{id}/changes', { id, ...filter });
  const deepCursor =
    (await changes(firstId, { search: keyOf(PAGE_RUNS - 1).slice(0, 6), limit: 1 })).next ?? undefined;
  const jobs: Record<string, (run: number) => Promise<unknown>> = {
    "An import's summary": () => api.call('GET /v1/imports/{id}', { id: firstId }),
    'Preview, first page': () => changes(firstId),
    'Preview, a later page': () => changes(firstId, { after: deepCursor }),
    "Preview, one group of the next day's": () => changes(nextId, { group: 'missing' }),
    'Preview, searching a first load for one key': (run) => changes(firstId, { search: keyOf(run) }),
    "An item's history": (run) =>
      api.call('GET /v1/catalogs/{catalog}/history', { catalog, supplier: 'bench', key: [keyOf(run)] }),
    'Items, first page': () => api.call('GET /v1/catalogs/{catalog}/items', { catalog }),
    'Items, searching for one key': (run) =>
      api.call('GET /v1/catalogs/{catalog}/items', { catalog, search: keyOf(run) }),
    Overrides: () => api.call('GET /v1/catalogs/{catalog}/overrides', { catalog }),
    Status: () => api.call('GET /v1/status', {}),
  };
  const results: string[][] = [];
  for (const [name, job] of Object.entries(jobs))
    results.push([name, time(await medianSeconds(PAGE_RUNS, job))]);
  printTable(`API pages on ${whole(rows)} items`, ['Request', 'Median'], results);
}

/** Everything else that a user does with a large catalog. */
export async function features({ rows }: BenchOptions) {
  const [first, next] = [await csvFeed({ rows }), await csvFeed({ rows, day: 1 })];
  const bad = await textInput(`bad-${rows}.csv`, () =>
    csvLines(
      HEADERS,
      mapRows(feedRows({ rows }), (row) => row.with(5, 'on request')),
    ),
  );

  await withRig(openRig('server'), async (rig) => {
    const results: string[][] = [];
    async function timed(name: string, args: string[], status = 0) {
      const { seconds, stdout } = await rig.command(args, status);
      results.push([name, time(seconds)]);
      return stdout;
    }
    const [{ id: firstId }, { id: nextId }] = [await rig.import(first), await rig.import(next)];
    await rig.rest();
    await pages(rig, firstId, nextId, rows);

    await timed('--help', ['--help']);
    await timed('imports', ['imports']);
    await timed('init', ['init', first]);
    await timed('override set', [
      'override',
      'set',
      catalog,
      '0000007919',
      'title',
      'Ours',
      '--supplier',
      'bench',
      '--yes',
    ]);
    await timed('reconcile', ['reconcile', nextId]);
    await timed("changes, all of a day's", ['changes', nextId, '--json']);
    for (const format of ['csv', 'jsonl', 'xlsx'])
      await timed(`export --format ${format}`, ['export', catalog, '--format', format]);
    await timed('events, all', ['events', catalog]);
    const { id: badId } = JSON.parse(
      await timed('import, every row bad', ['import', bad, '--feed', 'bench', '--json'], 1),
    );
    for (const format of ['csv', 'xlsx'])
      await timed(`problems --out, ${format}`, ['problems', badId, '--out', `problems.${format}`]);
    await timed('undo of a day', ['undo', nextId, '--yes']);
    await timed('undo of the first load', ['undo', firstId, '--yes']);
    printTable(`Commands on ${whole(rows)} items, against a running server`, ['Command', 'Time'], results);
  });
}

const SINGLE_UPDATES = 5_000;

/** What the trigger costs the application: the same statements on the catalog's table and on a copy without it. */
export async function trigger({ rows: all, runs }: BenchOptions) {
  const rows = all / 10;
  const file = await csvFeed({ rows });
  await withRig(openRig('command', definitionOf()), async (rig) => {
    const { database } = rig;
    await rig.import(file);
    const [watched, plain] = ['feedwright_default.products', 'plain'];
    await database.run(
      `CREATE TABLE plain (LIKE ${watched} INCLUDING ALL) WITH (fillfactor = 90); INSERT INTO plain TABLE ${watched}`,
    );
    const keys = (await database.tuples<[string]>(`SELECT sku FROM plain LIMIT ${SINGLE_UPDATES}`)).flat();

    async function onBoth(name: string, per: number, work: (table: string) => Promise<unknown>) {
      const times: number[] = [];
      for (const table of [plain, watched])
        times.push(await rig.rest().then(() => medianSeconds(runs, () => work(table))));
      return [name, ...times.map((taken) => `${whole((1e6 * taken) / per)} µs`)];
    }
    const results = [
      await onBoth('One row a transaction', keys.length, async (table) => {
        for (const key of keys)
          await database.run(`UPDATE ${table} SET stock = stock + 1 WHERE _supplier = 'bench' AND sku = $1`, [
            key,
          ]);
      }),
      await onBoth(`${whole(rows)} rows a statement`, rows, (table) =>
        database.run(`UPDATE ${table} SET stock = stock + 1`),
      ),
    ];
    const drained = await seconds(() => rig.command(['override', 'list', catalog]));
    results.push([
      'Turning those writes into history, later',
      '',
      `${whole((1e6 * drained) / (runs * (rows + keys.length)))} µs`,
    ]);
    printTable("The trigger's cost for each updated row", ['UPDATE', 'Without', 'With'], results);
  });
}
