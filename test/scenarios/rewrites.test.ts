import { csv, useInstallation } from '@feedwright/testing/installation';
import { until } from '@feedwright/testing/until';
import { randomOf } from '../chaos/random';

const installation = useInstallation();
const SEED = Number(process.env.SEED ?? 1);
/** Enough for all versions to rise together. */
const ITEMS = 1_400;
const DAYS = 3;

const definitionOf = (publishing: string) => {
  const feed = {
    catalog: 'products',
    mode: 'snapshot',
    guards: { maxMissing: '100%' },
    missing: { set: { price: 0 } },
    columns: {
      sku: 'sku',
      title: 'title',
      price: 'price',
      tags: { split: '|', onEmpty: 'clear' },
      seen: 'seen',
    },
  };
  const fields = {
    sku: { type: 'text', caseInsensitive: true },
    title: { type: 'text', owner: 'shared' },
    price: { type: 'decimal', scale: 2 },
    tags: { type: 'list', of: 'text' },
    seen: { type: 'timestamp' },
    note: { type: 'text', owner: 'shop' },
  };
  return {
    catalogs: { products: { key: ['sku'], publish: ['title', 'price', 'tags', 'note'], publishing, fields } },
    feeds: { acme: feed, bolt: feed },
  };
};

function fileOf(day: number, items: number) {
  const { chance, pick } = randomOf(SEED, `file ${day}`);
  const rows = Array.from({ length: items + 10 * day }, (_, index) => [
    `Item-${index}`,
    chance(10) ? pick(['', 'Tab\tand \\N', `"Two\nlines ${day}"`]) : 'Cable',
    chance(90) ? `${100 + day}.50` : '100',
    chance(10) ? pick(['', `a|b ${day}`]) : 'a',
    `2027-03-0${chance(10) ? 1 + day : 1}T09:30:00Z`,
  ]);
  return csv('sku,title,price,tags,seen', ...rows.filter(() => chance(97)).map((row) => row.join()));
}

/** Days of rewrites among a shop's own edits, and then an undo. Gives all that a user can see afterwards. */
async function live(publishing: string) {
  const shop = await installation.shop(definitionOf(publishing));
  const { below } = randomOf(SEED, 'edits');
  const edited: string[] = [];
  const some = () => `sku = '${edited[edited.push(`Item-${below(ITEMS)}`) - 1]}'`;
  await shop.import('bolt', fileOf(0, 20));
  const imports = [await shop.import('acme', fileOf(0, ITEMS))];
  for (let day = 1; day <= DAYS; day++) {
    await shop.sql(`
      UPDATE ${shop.table} SET title = 'Mine ${day}' WHERE ${some()} OR ${some()};
      UPDATE ${shop.table} SET note = 'Note ${day}', price = 99 WHERE ${some()};
      UPDATE ${shop.table} SET _active = false WHERE ${some()};
      DELETE FROM ${shop.table} WHERE ${some()};
      INSERT INTO ${shop.table} (_supplier, sku) VALUES ('acme', 'Own-${day}')`);
    imports.push(await shop.import('acme', fileOf(day, ITEMS)));
  }
  imports.push(await shop.approve(await shop.act('undo', imports.at(-1)!.id)));
  const histories = [];
  for (const sku of edited)
    histories.push(
      (await shop.history(sku)).map(({ kind, version, source, fields }) => ({
        kind,
        version,
        source,
        fields,
      })),
    );
  return {
    methods: imports.map(({ publishing }) => publishing?.method),
    imports: imports.map(({ status, counts, batches }) => ({ status, counts, batches })),
    rows: await shop.rows(`SELECT * FROM ${shop.table} ORDER BY _supplier, sku`),
    items: await shop.items(),
    overrides: await shop.overrides(),
    histories,
    events: (await shop.events()).map(({ type, data: { supplier, key, version, values } }) => ({
      type,
      item: `${supplier} ${key.sku}`,
      version,
      values,
    })),
  };
}

test('versions that rise together count a write which comes meanwhile, also in a table with defaults', async () => {
  const shop = await installation.shop(definitionOf('in-place'));
  await shop.sql(`ALTER TABLE ${shop.table} ALTER note SET DEFAULT 'new'`);
  await shop.import('acme', fileOf(0, ITEMS));
  await shop.sql(
    `INSERT INTO ${shop.table} (_supplier, sku, _active) VALUES ('acme', 'Gone', false), ('acme', 'Idle', false)`,
  );
  const planned = await shop.send('acme', fileOf(1, ITEMS));
  await installation.database.transaction(async (tx) => {
    // The applier stops here when it has drained the log, and is about to raise the versions.
    await tx.run(`LOCK TABLE ${shop.table} IN SHARE MODE`);
    await shop.api.call('POST /v1/imports/{id}/approve', {
      id: planned.id,
      plan: planned.plan!,
      confirm: [],
    });
    await until(
      () => tx.first(`SELECT FROM pg_locks WHERE NOT granted AND relation = '${shop.table}'::regclass`),
      'the applier',
    );
    await tx.run(`
      DELETE FROM ${shop.table} WHERE sku = 'Gone';
      UPDATE ${shop.table} SET note = 'mine' WHERE sku = 'Idle';
      INSERT INTO ${shop.table} (_supplier, sku) VALUES ('acme', 'Late')`);
  });
  expect(await shop.settled(planned)).toMatchObject({ status: 'reconciled' });
  const versions = async (sku: string) => (await shop.history(sku)).map(({ version }) => version);
  expect([await versions('Gone'), await versions('Idle'), await versions('Late')]).toEqual([
    [3, 2, 1],
    [3, 2, 1],
    [1],
  ]);
});

test(`switching and writing in place end alike, and count each item's versions (SEED=${SEED})`, async () => {
  await installation.database.run('DROP PUBLICATION all_tables');
  const [{ methods, ...switched }, { methods: usual, ...inPlace }] = await Promise.all([
    live('switch'),
    live('in-place'),
  ]);
  expect([new Set(methods), new Set(usual)]).toEqual([new Set(['switch']), new Set([undefined])]);
  expect(switched).toEqual(inPlace);
  expect(switched.imports.filter(({ status }) => status !== 'reconciled')).toEqual([]);

  const counted = new Map<string, number>();
  const count = (item: string) => counted.set(item, (counted.get(item) ?? 0) + 1).get(item);
  expect(switched.events.filter(({ item, version }) => version !== count(item))).toEqual([]);
  expect(
    switched.items.filter(({ _supplier, sku, _version }) => _version !== counted.get(`${_supplier} ${sku}`)),
  ).toEqual([]);
  const { states } = await installation.database.one<{ states: number }>(
    'SELECT count(*)::int AS states FROM feedwright.item_states',
  );
  expect(states).toBeLessThan(3 * ITEMS);
});
