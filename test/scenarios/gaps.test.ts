import { loadCatalog, lockParts, readItems, renewOldBaselines } from '@feedwright/catalog';
import { openDatabase } from '@feedwright/database';
import { csv, useInstallation } from '@feedwright/testing/installation';
import { startPostgres, testLog } from '@feedwright/testing/postgres';
import { until } from '@feedwright/testing/until';
import { randomOf } from '../chaos/random';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,title,price', ...rows);
const FIELDS = {
  sku: { type: 'text' },
  title: { type: 'text', owner: 'shared' },
  price: { type: 'decimal', scale: 2 },
};
const STOCK = file('A,Cable,1', 'B,Lamp,2', 'C,Valve,3');

/** A shop with a table of its own. In `setUp` and `run`, `$` stands for its schema. */
async function withTable({ setUp = '', fields = {}, catalog = {}, on = installation } = {}) {
  const shop = await on.shop();
  const run = (sql: string) => shop.sql(sql.replaceAll(/\$(?=[. ])/g, shop.schema));
  await run(
    `CREATE TABLE $.products (sku text PRIMARY KEY, title text, price numeric(10,2), live boolean DEFAULT true); ${setUp}`,
  );
  const define = (changed = {}, binding = {}) => {
    const all = JSON.parse(
      JSON.stringify({ ...FIELDS, ...fields, ...changed }).replaceAll('$.', `${shop.schema}.`),
    );
    const table = {
      name: `${shop.schema}.products`,
      supplier: 'acme',
      activeColumn: 'live',
      ...catalog,
      ...binding,
    };
    return shop.define({
      catalogs: { products: { table, key: ['sku'], publish: Object.keys(all).slice(1), fields: all } },
      feeds: { acme: { catalog: 'products', mode: 'partial' } },
    });
  };
  await define();
  let told = 0;
  return {
    ...shop,
    run,
    define,
    unseen: (sql: string) =>
      run(`ALTER TABLE $.products DISABLE TRIGGER USER; ${sql}; ALTER TABLE $.products ENABLE TRIGGER USER`),
    /** The events since the last call. */
    async news() {
      const events = (await shop.events()).slice(told);
      told += events.length;
      return events.map(({ type, data }) =>
        [
          type.split('.')[2],
          data.key.sku,
          `v${data.version}`,
          ...Object.values(data.values).map(String),
        ].join(' '),
      );
    },
    edits: async () =>
      (await shop.overrides()).map(
        ({ key, value, supplierValue }) => `${key.sku} ${value} over ${supplierValue}`,
      ),
    alerts: async () => (await shop.api.call('GET /v1/status', {})).feeds[0].alerts,
    triggers: async () =>
      (
        await shop.rows<{ tgenabled: string }>(
          `SELECT tgenabled FROM pg_trigger WHERE tgrelid = '${shop.schema}.products'::regclass ORDER BY 1`,
        )
      )
        .map(({ tgenabled }) => tgenabled)
        .join(''),
  };
}

async function stocked(options = {}, content = STOCK) {
  const shop = await withTable(options);
  const { id } = await shop.import('acme', content);
  await shop.news();
  return { ...shop, importId: id };
}

describe('a snapshot', () => {
  const REWRITE = 'ALTER TABLE $.products ADD uid uuid DEFAULT gen_random_uuid()';
  const waitsForTable = (shop) =>
    until(
      () =>
        installation.database.first(
          `SELECT FROM pg_locks JOIN pg_stat_activity USING (pid)
           WHERE NOT granted AND relation = '${shop.schema}.products'::regclass AND now() - waitstart > '1.1s'`,
        ),
      'a reader that waits for as long as it takes',
    );

  test('that starts while the table is rewritten has every row', async () => {
    const shop = await stocked();
    const { reading } = await installation.database.transaction(async (migration) => {
      await migration.run(REWRITE.replace('$', shop.schema));
      const reading = Promise.all([
        shop.items(),
        shop.act('reconcile', shop.importId),
        shop.send('acme', file('A,Cable,5')),
      ]);
      await waitsForTable(shop);
      return { reading };
    });
    expect(await reading).toMatchObject([
      { length: 3 },
      { status: 'reconciled' },
      { counts: { added: 0, changed: 1 } },
    ]);
  });

  test('that is older than a rewrite is an error, not an empty table', async () => {
    const shop = await stocked();
    const reading = installation.database.transaction(
      async (tx) => {
        const catalog = await loadCatalog(tx, shop.tenant, 'products');
        await shop.run(REWRITE);
        for await (const items of readItems(tx, catalog, { all: true })) return items;
      },
      { snapshot: true },
    );
    await expect(reading).rejects.toThrow(/was rewritten/);
  });
});

describe('writes that the trigger did not see', () => {
  test('become events with rising versions, and overrides', async () => {
    const shop = await stocked();
    await shop.unseen(`
      UPDATE $.products SET price = 9 WHERE sku = 'A'; UPDATE $.products SET title = 'Ours' WHERE sku = 'B';
      DELETE FROM $.products WHERE sku = 'C'; INSERT INTO $.products VALUES ('D', 'Pipe', 4)`);
    await shop.import('acme', file('A,Cable,9', 'B,Lamp,2', 'C,Valve,7'));
    expect(await shop.news()).toEqual([
      'changed A v2 Cable 9.00',
      'changed B v2 Ours 2.00',
      'deactivated C v2 Valve 3.00',
      'added D v1 Pipe 4.00',
      'added C v3 Valve 7.00',
    ]);
    expect([await shop.edits(), await shop.triggers()]).toEqual([['B Ours over Lamp'], 'AAAAR']);
    expect((await shop.history('B'))[0]).toMatchObject({ source: 'outside', actor: 'unknown' });
  });

  test('take their place between the writes that it saw', async () => {
    const shop = await stocked();
    await shop.run(`
      ALTER TABLE $.products DISABLE TRIGGER USER;
      UPDATE $.products SET title = 'Ours' WHERE sku = 'A'; DELETE FROM $.products WHERE sku = 'B';
      ALTER TABLE $.products ENABLE TRIGGER USER;
      SET LOCAL feedwright.overrides = off; SET LOCAL feedwright.actor = 'loader';
      UPDATE $.products SET price = 5 WHERE sku = 'A'; INSERT INTO $.products VALUES ('B', 'Lamp', 6)`);
    expect(await shop.news()).toEqual([
      'changed A v2 Ours 1.00',
      'changed A v3 Ours 5.00',
      'deactivated B v2 Lamp 2.00',
      'added B v3 Lamp 6.00',
    ]);
    expect(await shop.edits()).toEqual(['A Ours over Cable']);
    expect((await shop.history('A')).slice(0, 2).map(({ actor }) => actor)).toEqual(['loader', 'unknown']);
  });

  test('are found by the watchdog, also those of a supplier that it has never met', async () => {
    const shop = await withTable({
      setUp: 'ALTER TABLE $.products ADD vendor text',
      catalog: { supplier: undefined, supplierColumn: 'vendor' },
    });
    await shop.run(
      `ALTER TABLE $.products DISABLE TRIGGER USER; INSERT INTO $.products VALUES ('A', 'Cable', 1, true, 'new')`,
    );
    await until(
      () =>
        installation.database.first(
          `SELECT FROM feedwright.outbox WHERE tenant = $1 AND payload->>'supplier' = 'new'`,
          [shop.tenant],
        ),
      'an event',
    );
    expect([await shop.triggers(), await shop.news()]).toEqual(['AAAAR', ['added A v1 Cable 1.00']]);
  });

  test('are told from the rows that were there before the catalog', async () => {
    const shop = await withTable({
      setUp: `INSERT INTO $.products VALUES ('A', 'Cable', 1, true), ('B', 'Lamp', 2, true), ('C', 'Valve', 3, false), ('D', E'a\\\\\\t"é', 4, true)`,
    });
    expect(await shop.news()).toEqual([]);
    await shop.unseen(
      `UPDATE $.products SET price = 9 WHERE sku = 'A'; DELETE FROM $.products WHERE sku = 'C'`,
    );
    expect(await shop.news()).toEqual(['changed A v2 Cable 9.00', 'deactivated C v2 Valve 3.00']);
    await shop.unseen(`UPDATE $.products SET live = false WHERE sku = 'B'`);
    expect(await shop.news()).toEqual(['deactivated B v2 Lamp 2.00']);
  });

  test('are found in a table without an active column', async () => {
    const shop = await stocked({ catalog: { activeColumn: undefined } });
    await shop.run(`DELETE FROM $.products WHERE sku = 'A'`);
    await shop.unseen(`DELETE FROM $.products WHERE sku = 'B'`);
    await shop.news();
    await shop.unseen(`INSERT INTO $.products VALUES ('A', 'Cable', 1), ('B', 'Lamp', 2)`);
    expect(await shop.news()).toEqual(['added A v3 Cable 1.00', 'added B v3 Lamp 2.00']);
  });

  test('are found while the trigger is released, which raises an alert until define puts it back', async () => {
    const shop = await stocked();
    await shop.api.call('POST /v1/catalogs/{catalog}/release', { catalog: 'products' });
    for (const [version, price] of [
      [2, 5],
      [3, 6],
    ]) {
      await shop.run(`UPDATE $.products SET price = ${price} WHERE sku = 'A'`);
      expect(await shop.news()).toEqual([`changed A v${version} Cable ${price}.00`]);
    }
    expect([await shop.triggers(), await shop.alerts()]).toMatchObject([
      '',
      [{ alert: 'capture-broken', message: expect.stringContaining('was released') }],
    ]);
    await shop.define();
    expect([await shop.triggers(), await shop.alerts(), await shop.news()]).toEqual(['AAAAR', [], []]);
  });

  test("do not include a column's default, where an import adds a row while the trigger is released", async () => {
    const shop = await withTable({ setUp: `ALTER TABLE $.products ALTER title SET DEFAULT 'New'` });
    await shop.api.call('POST /v1/catalogs/{catalog}/release', { catalog: 'products' });
    await shop.import('acme', file('A,,1'));
    expect([await shop.news(), await shop.edits()]).toEqual([['added A v1 New 1.00'], []]);
  });

  test("do not include what the table's trigger adds to an import's update while ours is released", async () => {
    const shop = await stocked({
      setUp: `
        CREATE FUNCTION $.mark() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.title = NEW.price; RETURN NEW; END';
        CREATE TRIGGER mark BEFORE UPDATE ON $.products FOR EACH ROW EXECUTE FUNCTION $.mark()`,
    });
    await shop.api.call('POST /v1/catalogs/{catalog}/release', { catalog: 'products' });
    await shop.import('acme', file('A,Cable,5', 'D,Pipe,4'));
    expect([await shop.news(), await shop.edits()]).toEqual([
      ['changed A v2 5.00 5.00', 'added D v1 Pipe 4.00'],
      [],
    ]);
  });

  test('make a waiting plan stale, however soon it is approved', async () => {
    const shop = await stocked();
    await shop.api.call('POST /v1/catalogs/{catalog}/release', { catalog: 'products' });
    const waiting = await shop.send('acme', file('A,Cable,5'));
    await shop.run(`UPDATE $.products SET title = 'Ours' WHERE sku = 'A'`);
    expect((await shop.approve(waiting)).staleCount).toBe(1);
  });

  test('are found when another table takes the name, and the old one no longer counts', async () => {
    const shop = await stocked();
    await shop.run(`
      CREATE TABLE $.next (LIKE $.products INCLUDING ALL);
      INSERT INTO $.next SELECT * FROM $.products WHERE sku <> 'C'; UPDATE $.next SET price = 9 WHERE sku = 'A';
      ALTER TABLE $.products RENAME TO old; ALTER TABLE $.next RENAME TO products; TRUNCATE $.old`);
    expect(await shop.news()).toEqual(['changed A v2 Cable 9.00', 'deactivated C v2 Valve 3.00']);
    await shop.run(
      `INSERT INTO $.old VALUES ('X', 'Old', 1); UPDATE $.products SET price = 8 WHERE sku = 'B'`,
    );
    expect([await shop.news(), await shop.triggers()]).toEqual([['changed B v2 Lamp 8.00'], 'AAAAR']);
  });

  test('are still found once a long history has given way to a new baseline', async () => {
    const shop = await stocked();
    const ofShop = `catalog_id = (SELECT id FROM feedwright.catalogs WHERE tenant = '${shop.tenant}')`;
    await shop.sql(`
      WITH moved AS (UPDATE feedwright.scopes SET revision = 10000 WHERE ${ofShop} RETURNING id)
      INSERT INTO feedwright.change_runs (scope_id, revision, changeset_id, first_seq, end_seq)
      SELECT scope_id, later, changeset_id, 0, 0 FROM feedwright.change_runs, generate_series(2, 10000) AS later
      WHERE scope_id = (TABLE moved)`);
    await renewOldBaselines(installation.database, new AbortController().signal);
    expect(await shop.rows(`SELECT baseline_revision FROM feedwright.scopes WHERE ${ofShop}`)).toEqual([
      { baseline_revision: 10000 },
    ]);
    await shop.unseen(`UPDATE $.products SET price = 9 WHERE sku = 'A'`);
    expect(await shop.news()).toEqual(['changed A v2 Cable 9.00']);
  });

  test('do not include those that arrive by logical replication', async () => {
    const shop = await stocked();
    const table = `${shop.schema}.products`;
    const server = await startPostgres({ wal_level: 'logical', max_wal_senders: 2 });
    const origin = openDatabase(server.url, testLog);
    const { database } = installation;
    try {
      await origin.run(`
        CREATE SCHEMA ${shop.schema}; CREATE TABLE ${table} (sku text PRIMARY KEY, title text, price numeric);
        INSERT INTO ${table} VALUES ('A', 'Cable', 1), ('B', 'Lamp', 2); CREATE PUBLICATION origin FOR ALL TABLES`);
      await database.run(
        `CREATE SUBSCRIPTION origin CONNECTION '${server.url}' PUBLICATION origin WITH (copy_data = false)`,
      );
      await origin.run(`
        UPDATE ${table} SET title = 'Ours' WHERE sku = 'A'; DELETE FROM ${table} WHERE sku = 'B'; INSERT INTO ${table} VALUES ('D', 'Pipe', 4)`);
      await until(() => database.first(`SELECT FROM ${table} WHERE sku = 'D'`), 'the writes to arrive');
    } finally {
      await database.run('DROP SUBSCRIPTION IF EXISTS origin');
      await origin.close();
      await server.stop();
    }
    expect(await shop.news()).toEqual([
      'changed A v2 Ours 1.00',
      'deactivated B v2 Lamp 2.00',
      'added D v1 Pipe 4.00',
    ]);
    expect(await shop.edits()).toEqual(['A Ours over Cable']);
    expect((await shop.history('A'))[0].actor).not.toBe('unknown');
  });

  test('do not include what a foreign key cascades within the table, from an import or from SQL', async () => {
    const shop = await stocked({
      setUp:
        'ALTER TABLE $.products ADD UNIQUE (title), ADD parent text REFERENCES $.products (title) ON UPDATE CASCADE ON DELETE CASCADE',
      fields: { parent: { type: 'text', owner: 'shop' } },
    });
    await shop.run(`UPDATE $.products SET parent = CASE sku WHEN 'B' THEN 'Cable' WHEN 'C' THEN 'Lamp' END`);
    await shop.news();
    await shop.import('acme', file('A,Kabel,1'));
    expect(await shop.news()).toEqual(['changed A v2 Kabel 1.00 null', 'changed B v3 Lamp 2.00 Kabel']);
    await shop.run(`DELETE FROM $.products WHERE sku = 'A'`);
    expect((await shop.news()).map((line) => line.slice(0, 13))).toEqual([
      'deactivated A',
      'deactivated B',
      'deactivated C',
    ]);
  });
});

describe('with a role that does not own the table', () => {
  const restricted = useInstallation('embedded', { leastPrivilege: true });

  test('a table that it may no longer read raises the alert, and past events can still be read', async () => {
    const setUp = `GRANT USAGE ON SCHEMA $ TO ${restricted.role}; GRANT ALL ON $.products TO ${restricted.role}`;
    const shop = await stocked({ on: restricted, setUp });
    await shop.run(`REVOKE ALL ON $.products FROM ${restricted.role}`);
    expect([await shop.events(), await shop.alerts()]).toMatchObject([
      { length: 3 },
      [{ message: expect.stringContaining('permission denied') }],
    ]);
  });

  test('the alert says what its owner must run, and writes in replica mode are found meanwhile', async () => {
    const setUp = `GRANT USAGE ON SCHEMA $ TO ${restricted.role}; GRANT SELECT, INSERT, UPDATE, TRIGGER ON $.products TO ${restricted.role}`;
    const shop = await stocked({ on: restricted, setUp });
    await shop.run(
      `SET LOCAL session_replication_role = replica; UPDATE $.products SET title = 'Ours' WHERE sku = 'A'`,
    );
    expect([await shop.news(), await shop.edits()]).toEqual([
      ['changed A v2 Ours 1.00'],
      ['A Ours over Cable'],
    ]);
    const [{ alert, message }] = await shop.alerts();
    expect(alert).toBe('capture-broken');
    await shop.sql(/run: (.*);/.exec(message)![1]);
    expect([await shop.alerts(), await shop.triggers()]).toEqual([[], 'AAAAR']);
  });
});

describe('a migration', () => {
  test('that changes no value gives no event, and a mere rewrite costs no comparison', async () => {
    const shop = await stocked();
    const marks = () =>
      shop.rows(
        `SELECT mark FROM feedwright.table_watches JOIN feedwright.catalogs ON id = catalog_id WHERE tenant = '${shop.tenant}'`,
      );
    const before = await marks();
    await installation.database.run(`VACUUM FULL ${shop.schema}.products`);
    expect([await shop.news(), await marks()]).toEqual([[], before]);

    await shop.run(`ALTER TABLE $.products ALTER price TYPE numeric(12,3), ADD stock integer DEFAULT 7`);
    await shop.define({ price: { type: 'decimal', scale: 3 }, stock: { type: 'integer', owner: 'shop' } });
    expect(await shop.news()).toEqual([]);
    expect(await marks()).not.toEqual(before);
    await shop.unseen(`UPDATE $.products SET stock = 6 WHERE sku = 'A'`);
    expect(await shop.news()).toEqual(['changed A v2 Cable 1.000 6']);
  });

  test('that converts values with USING publishes them', async () => {
    const shop = await stocked();
    await shop.run(`ALTER TABLE $.products ALTER price TYPE numeric(10,2) USING least(price, 2)`);
    expect(await shop.news()).toEqual(['changed C v2 Valve 2.00']);
  });

  test('that takes a label from an enum, or renames one, does not stop at the writes in the log', async () => {
    const state = (...values) => ({ state: { type: 'enum', values, owner: 'shop' } });
    const shop = await stocked(
      {
        setUp: `CREATE TYPE $.state AS ENUM ('in', 'out', 'soon'); ALTER TABLE $.products ADD state $.state DEFAULT 'soon'`,
        fields: state('in'),
      },
      file('A,Cable,1'),
    );
    await shop.run(`
      UPDATE $.products SET state = 'out';
      CREATE TYPE $.fewer AS ENUM ('in', 'out');
      ALTER TABLE $.products ALTER state DROP DEFAULT, ALTER state TYPE $.fewer USING state::text::$.fewer;
      UPDATE $.products SET title = 'Ours'`);
    expect((await shop.news()).map((line) => line.replace(/v\d/, 'v'))).toEqual([
      'changed A v Ours 1.00 out',
    ]);
    expect(await shop.edits()).toEqual(['A Ours over Cable']);
    await shop.run(`ALTER TYPE $.fewer RENAME VALUE 'out' TO 'gone'`);
    expect(await shop.news()).toEqual([expect.stringMatching(/Ours 1.00 gone$/)]);
  });

  test.each([
    ['renames', 'RENAME title TO label', 'label'],
    [
      'replaces',
      'ADD label text; UPDATE $.products SET label = title; ALTER TABLE $.products DROP title',
      'label',
    ],
  ])(
    'that %s a column raises an alert, and loses no edit once the definition follows',
    async (_, change, column) => {
      const shop = await stocked();
      await shop.run(`ALTER TABLE $.products ${change}`);
      await shop.run(
        `UPDATE $.products SET price = 9 WHERE sku = 'A'; UPDATE $.products SET ${column} = 'Ours' WHERE sku = 'B'`,
      );
      expect([await shop.news(), await shop.alerts()]).toMatchObject([
        [],
        [{ alert: 'capture-broken', message: expect.stringContaining('no column title') }],
      ]);
      await shop.define({ title: { ...FIELDS.title, column } });
      expect([await shop.news(), await shop.edits(), await shop.alerts()]).toEqual([
        ['changed A v2 Cable 9.00', 'changed B v2 Ours 2.00'],
        ['B Ours over Lamp'],
        [],
      ]);
    },
  );

  test('that renames the table and its key can be followed by the definition', async () => {
    const shop = await stocked();
    await shop.run(`
      ALTER TABLE $.products RENAME sku TO code; ALTER TABLE $.products RENAME live TO listed; ALTER TABLE $.products RENAME TO articles;
      UPDATE $.articles SET title = 'Ours' WHERE code = 'A'`);
    await shop.define(
      { sku: { type: 'text', column: 'code' } },
      { name: `${shop.schema}.articles`, activeColumn: 'listed' },
    );
    expect([await shop.news(), await shop.edits()]).toEqual([
      ['changed A v2 Ours 1.00'],
      ['A Ours over Cable'],
    ]);
  });

  test('that drops a column keeps the writes to the others', async () => {
    const shop = await stocked();
    await shop.run(
      `UPDATE $.products SET price = 9 WHERE sku = 'A'; ALTER TABLE $.products DROP title; UPDATE $.products SET price = 8 WHERE sku = 'B'`,
    );
    await shop.define({ title: undefined });
    expect(await shop.news()).toEqual(['changed A v2 9.00', 'changed B v2 8.00']);
  });
});

describe('a lookup row', () => {
  const BRANDS = `CREATE TABLE $.brands (id serial PRIMARY KEY, code text); INSERT INTO $.brands (code) VALUES ('x'), ('y'), ('z')`;
  const brand = { type: 'reference', to: { table: '$.brands', match: 'code' } };

  test('that is deleted or renamed gives events and no override; a new one costs no comparison', async () => {
    const shop = await stocked(
      {
        setUp: `${BRANDS}; ALTER TABLE $.products ADD brand int REFERENCES $.brands ON DELETE SET NULL`,
        fields: { brand: { ...brand, owner: 'shared' } },
      },
      csv('sku,title,price,brand', 'A,Cable,1,x', 'B,Lamp,2,y', 'C,Valve,3,z'),
    );
    await shop.run(
      `DELETE FROM $.brands WHERE code = 'x'; UPDATE $.brands SET code = 'why' WHERE code = 'y'`,
    );
    expect([await shop.news(), await shop.edits()]).toEqual([
      ['changed A v2 Cable 1.00 null', 'changed B v2 Lamp 2.00 why'],
      [],
    ]);

    const doubts = () =>
      shop.rows(
        `SELECT doubts FROM feedwright.table_watches JOIN feedwright.catalogs ON id = catalog_id WHERE tenant = '${shop.tenant}'`,
      );
    const before = await doubts();
    await shop.run(
      `INSERT INTO $.brands VALUES (7, 'new'); INSERT INTO $.products VALUES ('D', 'Pipe', 4, true, 7)`,
    );
    expect([await shop.news(), await doubts()]).toEqual([['added D v1 Pipe 4.00 new'], before]);
  });

  const branded = () =>
    stocked(
      { setUp: `${BRANDS}; ALTER TABLE $.products ADD brand int`, fields: { brand } },
      csv('sku,title,price,brand', 'A,Cable,1,x'),
    );

  test('that is published under another key, and has its own again by the next scan, is put right', async () => {
    const shop = await branded();
    await installation.host.database.transaction(async (tx) => {
      const inSchema = (sql: string) => tx.run(sql.replaceAll('$', shop.schema));
      await inSchema(`UPDATE $.brands SET code = 'ex' WHERE code = 'x'; UPDATE $.products SET price = 2`);
      await lockParts(tx, { tenant: shop.tenant, supplier: 'acme' }, ['products']);
      await inSchema(`UPDATE $.brands SET code = 'x' WHERE code = 'ex'`);
    });
    expect((await shop.news()).slice(-2)).toEqual([
      expect.stringMatching(/ ex$/),
      expect.stringMatching(/ Cable 2.00 x$/),
    ]);
  });

  test('can be migrated along with the table while an import waits, with no deadlock', async () => {
    const shop = await branded();
    const waiting = await shop.send('acme', csv('sku,title,price,brand', 'A,Cable,2,x'));
    const { approving } = await installation.database.transaction(async (migration) => {
      await migration.run(`LOCK ${shop.schema}.brands`);
      await shop.run(`UPDATE $.products SET title = 'Ours'`);
      const approving = shop.approve(waiting);
      // A session that waits for over a second has made its one check for a deadlock, and leaves the next to us.
      const tries = new Set();
      await until(async () => {
        const waits = await installation.database.rows<{ since: string; long: boolean }>(
          `SELECT waitstart::text AS since, now() - waitstart > '1.1s' AS long FROM pg_locks
           WHERE NOT granted AND relation = '${shop.schema}.brands'::regclass AND now() - waitstart > '0.1s'`,
        );
        for (const { since } of waits) tries.add(since);
        return tries.size > 1 || waits.some(({ long }) => long);
      }, 'the import to wait');
      await migration.run(`LOCK ${shop.schema}.products`);
      return { approving };
    });
    expect((await approving).staleCount).toBe(1);
  });

  test("that is an item's key removes the item under the old key, and adds it under the new", async () => {
    const shop = await stocked(
      {
        setUp: `${BRANDS}; ALTER TABLE $.products ALTER sku TYPE int USING sku::int`,
        fields: { sku: brand },
      },
      file('x,Cable,1', 'y,Lamp,2'),
    );
    await shop.run(
      `UPDATE $.brands SET code = 'w' WHERE code = 'x'; DELETE FROM $.products WHERE sku = 2; DELETE FROM $.brands WHERE id = 2`,
    );
    expect(await shop.news()).toEqual([
      'added w v1 Cable 1.00',
      'deactivated x v2 Cable 1.00',
      'deactivated y v2 Lamp 2.00',
    ]);
  });
});

test.each([1, 2, 3])(
  'through any mix of writes, gaps and migrations, a subscriber ends equal to the table (seed %i)',
  async (seed) => {
    const random = randomOf(seed, 'gaps');
    const shop = await withTable({
      setUp: `
      CREATE TABLE $.brands (id int PRIMARY KEY, code text); INSERT INTO $.brands SELECT id, 'b' || id FROM generate_series(0, 3) AS id;
      ALTER TABLE $.products ADD brand int, ADD parent text REFERENCES $.products ON UPDATE CASCADE ON DELETE ${random.pick(['CASCADE', 'SET NULL'])};
      INSERT INTO $.products SELECT 'K' || n, 'Old', n, n < 3, n, CASE WHEN n > 0 THEN 'K' || n - 1 END FROM generate_series(0, 3) AS n`,
      fields: {
        brand: { type: 'reference', to: { table: '$.brands', match: 'code' }, owner: 'shop' },
        parent: { type: 'text', owner: 'shop' },
      },
    });
    const key = () => `K${random.below(8)}`;
    const write = () =>
      random.pick([
        (sku) =>
          `INSERT INTO $.products VALUES ('${sku}', 'New', 1, ${random.chance(80)}, ${random.below(5)}) ON CONFLICT DO NOTHING`,
        (sku) =>
          `UPDATE $.products SET title = 'T${random.below(3)}', price = ${random.below(3)} WHERE sku = '${sku}'`,
        (sku) => `UPDATE $.products SET live = NOT live WHERE sku = '${sku}'`,
        (sku) =>
          `UPDATE $.products SET parent = (SELECT max(sku) FROM $.products WHERE sku < '${sku}') WHERE sku = '${sku}'`,
        (sku) =>
          `UPDATE $.products SET sku = '${sku}' WHERE sku = '${key()}' AND '${sku}' NOT IN (SELECT sku FROM $.products)`,
        (sku) => `DELETE FROM $.products WHERE sku = '${sku}'`,
      ])(key());
    const step = () =>
      random.pick([
        write,
        write,
        () =>
          `ALTER TABLE $.products DISABLE TRIGGER USER; ${write()}; ${write()}; ALTER TABLE $.products ENABLE TRIGGER USER`,
        () =>
          `SET LOCAL session_replication_role = replica; UPDATE $.products SET price = price + 1 WHERE sku = '${key()}'`,
        () => `ALTER TABLE $.products ALTER price TYPE numeric(10,2) USING price % 2`,
        () =>
          `INSERT INTO $.brands VALUES (${random.below(5)}, 'c${random.below(999)}') ON CONFLICT (id) DO UPDATE SET code = excluded.code`,
        () => `DELETE FROM $.brands WHERE id = ${random.below(5)}`,
      ])();

    const replica = new Map(
      (await shop.items()).map(({ sku, _supplier, _version, _active, ...values }) => [
        sku,
        { version: _version, active: _active, values },
      ]),
    );
    for (let round = 0, told = 0; round < 15; round++) {
      for (let steps = 1 + random.below(4); steps > 0; steps--) await shop.run(step());
      if (random.chance(30)) await shop.import('acme', file(`${key()},File ${round},${random.below(3)}`));
      for (const { type, data } of (await shop.events()).slice(told)) {
        const known = replica.get(data.key.sku);
        expect(data.version).toBe(Number(known?.version ?? 0) + 1);
        const active = type.includes('changed') ? known?.active : !type.includes('deactivated');
        replica.set(data.key.sku, { version: data.version, active, values: data.values });
        told += 1;
      }
      const stored = (await shop.items()).filter(({ _active }) => _active);
      const active = [...replica]
        .filter(([, item]) => item.active)
        .sort(([a], [b]) => String(a).localeCompare(String(b)));
      expect(stored).toMatchObject(
        active.map(([sku, { version, values }]) => ({ sku, _version: version, ...values })),
      );
    }
  },
);
