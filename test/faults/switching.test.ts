import { FIRST_LOAD_ITEMS_MIN, loadCatalog, openTable } from '@feedwright/catalog';
import type { ImportView } from '@feedwright/contracts';
import { isBatchCommit } from '@feedwright/testing/proxy';
import { csv } from '@feedwright/testing/shop';
import { definitionWith, file, sends, useRig } from './rig';

const rig = useRig();
const MONDAY = { A: 1, B: 2, C: 3, D: 4 };
const TUESDAY = { A: 11, B: 12, C: 13, D: 4, E: 15 };
const SWITCHED = { method: 'switch', reason: null };

/** A catalog that asks for switches, with Monday's items. The supplier bolt shares its table. */
async function switchingShop({ feed = {}, publishing = 'switch' } = {}) {
  const shop = await rig.shop();
  const { catalogs, feeds } = definitionWith();
  await shop.define({
    catalogs: { products: { ...catalogs.products, publishing } },
    feeds: { acme: { ...feeds.acme, ...feed }, bolt: feeds.acme },
  });
  await shop.import('acme', file(MONDAY));
  return {
    ...shop,
    /** Tables and indexes in the tenant's schema. */
    relations: async () =>
      (
        await shop.rows<{ relname: string }>(
          `SELECT relname FROM pg_class WHERE relnamespace = 'feedwright_${shop.tenant}'::regnamespace ORDER BY 1`,
        )
      ).map(({ relname }) => relname),
  };
}

const rows = (count: number, price = 1) =>
  csv('sku,price', Array.from({ length: count }, (_, sku) => `S${sku},${price}`).join('\n'));

const ROWS_BUILT = 'CREATE UNIQUE INDEX';
const LOCKING = 'SAVEPOINT unlocked';

/** Tuesday's import, stopped just before the applier sends this text. */
async function stoppedAt(shop: Awaited<ReturnType<typeof rig.shop>>, text: string, content = file(TUESDAY)) {
  const planned = await shop.send('acme', content);
  const holding = rig.hold(sends('applier', text));
  await shop.release(planned);
  return { planned, held: await holding };
}

const wasNotCompared = (view: ImportView) =>
  expect(view.details?.checks[0]).toMatch(/wherever the file differs/);

test('a rewrite replaces the table, and a small change goes in place', async () => {
  const shop = await switchingShop();
  const oid = () => shop.rows(`SELECT '${shop.table}'::regclass::oid`);
  const first = await oid();
  expect((await shop.import('acme', file(TUESDAY))).publishing).toEqual(SWITCHED);
  const second = await oid();
  expect([second, await shop.prices()]).toEqual([expect.not.arrayContaining(first), TUESDAY]);

  const small = await shop.import('acme', file({ ...TUESDAY, A: 12 }));
  expect(small.publishing).toEqual({ method: 'in-place', reason: expect.stringMatching(/less than half/) });
  expect([await oid(), await shop.relations()]).toEqual([second, ['products', 'products_pkey']]);
});

test('a reader whose snapshot is older than the switch sees one whole version', async () => {
  const shop = await switchingShop();
  const read = `SELECT sku, price::int FROM ${shop.table} WHERE sku > ''`;
  await rig.front().database.transaction(
    async (tx) => {
      await tx.run('SELECT');
      expect((await shop.import('acme', file(TUESDAY))).publishing).toEqual(SWITCHED);
      expect(Object.fromEntries(await tx.tuples<[string, number]>(read))).toEqual(TUESDAY);
      await tx.run('SET LOCAL enable_seqscan = off');
      expect(Object.fromEntries(await tx.tuples<[string, number]>(read))).toEqual(TUESDAY);
    },
    { snapshot: true },
  );
});

test('readers and writers that meet the switch go on in the new version', async () => {
  const shop = await switchingShop();
  const planned = await shop.send('acme', file(TUESDAY));
  const committing = rig.hold(isBatchCommit);
  await shop.release(planned);
  const commit = await committing;
  const [exported, written] = [
    shop.column('price'),
    shop.sql(`UPDATE ${shop.table} SET note = 'x' WHERE sku = 'A'`),
  ];
  await rig.untilWaitingForLock('feedwright');
  commit.forward();
  expect([await exported, await written]).toEqual([TUESDAY, 1]);
  expect((await shop.news()).slice(-2)).toEqual(['added E', 'changed A']);
});

test.each([ROWS_BUILT, LOCKING])('no write of the application waits or is lost before %s', async (text) => {
  const shop = await switchingShop();
  await shop.import('bolt', file({ X: 1, Y: 2 }));
  const { planned, held } = await stoppedAt(shop, text);
  await shop.sql(`
    SET LOCAL lock_timeout = 1;
    UPDATE ${shop.table} SET note = 'mine' WHERE sku = 'D';
    UPDATE ${shop.table} SET sku = 'Z' WHERE sku = 'X';
    DELETE FROM ${shop.table} WHERE sku = 'Y';
    INSERT INTO ${shop.table} (_supplier, sku, price) VALUES ('cask', 'A', 7)`);
  // This leaves a planned row as it was, so Monday's price must not come back with it.
  await shop.sql(
    `UPDATE ${shop.table} SET note = 'x' WHERE sku = 'B'; UPDATE ${shop.table} SET note = NULL WHERE sku = 'B'`,
  );
  held.forward();

  expect(await shop.settled(planned)).toMatchObject({
    status: 'reconciled',
    staleCount: 0,
    publishing: SWITCHED,
  });
  const items = (await shop.items()).map(({ _supplier, sku, price, note }) =>
    [_supplier, sku, price, note].join(' ').trim(),
  );
  expect(items).toEqual([
    'acme A 11',
    'acme B 12',
    'acme C 13',
    'acme D 4 mine',
    'acme E 15',
    'bolt Z 1',
    'cask A 7',
  ]);
  expect((await shop.history('D'))[0]).toMatchObject({ source: 'outside', fields: [{ new: 'mine' }] });
});

test('a late write finds its row by a key of several fields, one of them caseless', async () => {
  const shop = await rig.shop();
  const { catalogs, feeds } = definitionWith();
  const fields = {
    ...catalogs.products.fields,
    sku: { type: 'text', caseInsensitive: true },
    from: { type: 'date' },
  };
  await shop.define({
    catalogs: { products: { key: ['sku', 'from'], fields, publishing: 'switch' } },
    feeds,
  });
  const prices = (price: number) => csv('sku,from,price', `Ä,2027-01-01,${price}`, 'Ä,2027-02-01,5');
  await shop.import('acme', prices(1));
  const { planned, held } = await stoppedAt(shop, LOCKING, prices(2));
  await shop.sql(`UPDATE ${shop.table} SET sku = 'ä', note = 'mine' WHERE price = 5`);
  held.forward();
  expect(await shop.settled(planned)).toMatchObject({ status: 'reconciled', publishing: SWITCHED });
  expect(await shop.items()).toMatchObject([
    { sku: 'Ä', price: 2 },
    { sku: 'ä', note: 'mine' },
  ]);
});

test('a write to an item that the plan changes is not overwritten', async () => {
  const shop = await switchingShop();
  const { planned, held } = await stoppedAt(shop, LOCKING);
  await shop.sql(`UPDATE ${shop.table} SET price = 99 WHERE sku = 'A'`);
  held.forward();
  const again = await shop.settled(planned);
  expect([again.status, again.staleCount, await shop.prices()]).toEqual(['planned', 1, { ...MONDAY, A: 99 }]);
  expect(await shop.relations()).toEqual(['products', 'products_pkey']);
});

test('a row that holds something else than the plan found stops the switch, though no trigger saw the write', async () => {
  const shop = await switchingShop();
  const planned = await shop.send('acme', file(TUESDAY));
  await shop.unseenSql(`UPDATE ${shop.table} SET price = 99 WHERE sku = 'A'`);
  expect([(await shop.approve(planned)).status, await shop.prices()]).toEqual([
    'planned',
    { ...MONDAY, A: 99 },
  ]);
});

test("another supplier's import waits for the switch, and does not hinder it", async () => {
  const shop = await switchingShop();
  const other = await shop.send('bolt', file({ X: 1 }));
  const { planned, held } = await stoppedAt(shop, ROWS_BUILT);
  await shop.release(other);
  await rig.untilWaitingForLock('applier');
  held.forward();
  expect(await shop.settled(planned)).toMatchObject({ publishing: SWITCHED });
  expect(await shop.settled(other)).toMatchObject({ status: 'reconciled', staleCount: 0 });
  expect(await shop.prices()).toEqual({ ...TUESDAY, X: 1 });
});

test('it gives way to an open transaction, and tries again', async () => {
  const shop = await switchingShop();
  const { planned, held } = await stoppedAt(shop, LOCKING);
  await rig.front().database.transaction(async (tx) => {
    await tx.run(`UPDATE ${shop.table} SET note = 'slow' WHERE sku = 'D'`);
    const retrying = rig.hold(sends('applier', 'ROLLBACK TO unlocked'));
    held.forward();
    await rig.untilWaitingForLock('applier');
    expect(await shop.prices()).toEqual(MONDAY);
    (await retrying).forward();
  });
  expect(await shop.settled(planned)).toMatchObject({ publishing: SWITCHED });
  expect(await shop.column('note')).toMatchObject({ D: 'slow' });
});

test('a table that is never free is written in place', async () => {
  const shop = await switchingShop();
  await rig.front().database.transaction(async (tx) => {
    await tx.run(`SELECT FROM ${shop.table}`);
    expect((await shop.import('acme', file(TUESDAY))).publishing?.reason).toMatch(/kept the table in use/);
  });
  expect([await shop.prices(), await shop.relations()]).toEqual([TUESDAY, ['products', 'products_pkey']]);
});

test.each([
  ['during the build', sends('applier', ROWS_BUILT), 'cut'],
  ['at a COMMIT that never arrives', isBatchCommit, 'cut'],
  ['at a COMMIT that goes through', isBatchCommit, 'forward'],
] as const)('an applier that is cut off %s switches once, and leaves nothing', async (_, moment, ending) => {
  const shop = await switchingShop();
  const planned = await shop.send('acme', file(TUESDAY));
  const holding = rig.hold(moment);
  await shop.release(planned);
  const held = await holding;
  held.cutClient();
  held[ending]();
  await shop.untilStatus(planned.id, 'reconciled');
  expect([(await shop.show(planned.id)).publishing, await shop.prices(), await shop.relations()]).toEqual([
    SWITCHED,
    TUESDAY,
    ['products', 'products_pkey'],
  ]);
  expect((await shop.news()).slice(4)).toEqual(['changed A', 'changed B', 'changed C', 'added E']);
});

test('a switch is no gap: nothing is compared again, for any supplier', async () => {
  const shop = await switchingShop();
  await shop.import('bolt', file({ X: 1 }));
  await shop.import('acme', file(TUESDAY));
  // Only a comparison of every row would make history of this.
  await shop.unseenSql(`UPDATE ${shop.table} SET note = 'unseen' WHERE sku = 'D'`);
  const wednesday = await shop.import('acme', file({ ...TUESDAY, A: 21, B: 22, C: 23 }));
  expect(wednesday.publishing).toEqual(SWITCHED);
  wasNotCompared(wednesday);
  wasNotCompared(await shop.send('bolt', file({ X: 2 })));
  expect(await shop.history('D')).toHaveLength(1);
});

test("a switch hides no gap, not even another supplier's", async () => {
  const shop = await switchingShop();
  await shop.import('bolt', file({ X: 1 }));
  const [{ name } = { name: '' }] = await shop.rows<{ name: string }>(
    `SELECT tgname AS name FROM pg_trigger WHERE tgrelid = '${shop.table}'::regclass AND tgname LIKE '%update'`,
  );
  await shop.sql(`
    ALTER TABLE ${shop.table} DISABLE TRIGGER ${name};
    UPDATE ${shop.table} SET price = 5 WHERE sku = 'X';
    ALTER TABLE ${shop.table} ENABLE ALWAYS TRIGGER ${name}`);
  expect((await shop.import('acme', file(TUESDAY))).publishing).toEqual(SWITCHED);
  expect((await shop.send('bolt', file({ X: 1 }))).counts).toMatchObject({ changed: 1 });
  expect((await shop.news()).filter((news) => news === 'changed X')).toHaveLength(1);
});

const DESCRIBE = `
  SELECT relacl::text, relowner::regrole::text, reloptions, relrowsecurity, relreplident, obj_description(oid, 'pg_class'),
    ARRAY(SELECT concat_ws(' ', attname, attacl, attstattarget, attoptions, attstorage, attgenerated, col_description(c.oid, attnum))
          FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum) AS columns,
    ARRAY(SELECT concat_ws(' ', pg_get_indexdef(indexrelid), indisclustered, indisreplident, obj_description(indexrelid, 'pg_class'))
          FROM pg_index WHERE indrelid = c.oid ORDER BY 1) AS indexes,
    ARRAY(SELECT concat_ws(' ', conname, pg_get_constraintdef(oid), obj_description(oid, 'pg_constraint'))
          FROM pg_constraint WHERE conrelid = c.oid ORDER BY 1) AS constraints,
    ARRAY(SELECT concat_ws(' ', pg_get_triggerdef(oid), tgenabled) FROM pg_trigger WHERE tgrelid = c.oid ORDER BY 1) AS triggers,
    ARRAY(SELECT p::text FROM pg_policies p WHERE schemaname = $2 ORDER BY 1) AS policies,
    ARRAY(SELECT concat_ws(' ', oid, reloptions, relacl, pg_get_viewdef(oid)) FROM pg_class
          WHERE relnamespace = c.relnamespace AND relkind = 'v' ORDER BY 1) AS views
  FROM pg_class c WHERE oid = $1::regclass`;

test('views, grants, indexes, constraints, policies, settings and comments are carried over', async () => {
  const shop = await switchingShop();
  const { table } = shop;
  const schema = `feedwright_${shop.tenant}`;
  await shop.sql(`
    ALTER TABLE ${table} ADD gone int, ADD doubled bigint GENERATED ALWAYS AS (2 * price) STORED,
      ADD CONSTRAINT cheap CHECK (price < 100), ADD CONSTRAINT one_price UNIQUE (_supplier, price);
    ALTER TABLE ${table} DROP gone, ENABLE ROW LEVEL SECURITY, CLUSTER ON products_pkey, REPLICA IDENTITY USING INDEX products_pkey,
      SET (autovacuum_vacuum_scale_factor = 0.5), ALTER note SET STATISTICS 7, ALTER note SET (n_distinct = 3), ALTER note SET STORAGE MAIN;
    CREATE INDEX "by ""note""" ON ${table} (lower(note) DESC) INCLUDE (price) WITH (fillfactor = 50) WHERE _active;
    CREATE POLICY on_sale ON ${table} AS RESTRICTIVE FOR UPDATE TO pg_monitor USING (_active) WITH CHECK (price > 0);
    CREATE VIEW ${schema}.on_sale WITH (security_barrier) AS SELECT * FROM ${table} WHERE _active WITH CHECK OPTION;
    CREATE VIEW ${schema}.total AS SELECT sum(doubled)::int FROM ${schema}.on_sale;
    CREATE FUNCTION ${schema}.top() RETURNS bigint LANGUAGE plpgsql
      AS 'DECLARE most ${table}.price%TYPE; BEGIN SELECT max(price) INTO most FROM ${table}; RETURN most; END';
    GRANT SELECT ON ${table} TO pg_monitor WITH GRANT OPTION;
    GRANT UPDATE (note) ON ${table} TO PUBLIC;
    GRANT SELECT ON ${schema}.on_sale TO PUBLIC;
    ALTER DEFAULT PRIVILEGES IN SCHEMA ${schema} GRANT DELETE ON TABLES TO PUBLIC;
    COMMENT ON TABLE ${table} IS 'It''s ours';
    COMMENT ON COLUMN ${table}.price IS 'net';
    COMMENT ON CONSTRAINT one_price ON ${table} IS 'no ties';
    COMMENT ON INDEX ${schema}."by ""note""" IS 'for search'`);
  const { planned, held } = await stoppedAt(shop, LOCKING);
  await shop.sql(
    `GRANT INSERT ON ${table} TO PUBLIC; CREATE VIEW ${schema}.late AS SELECT sku FROM ${table}`,
  );
  const before = await shop.rows(DESCRIBE, [table, schema]);
  held.forward();

  expect(await shop.settled(planned)).toMatchObject({ status: 'reconciled', publishing: SWITCHED });
  expect(await shop.rows(DESCRIBE, [table, schema])).toEqual(before);
  expect(await shop.rows(`TABLE ${schema}.total`)).toEqual([{ sum: 110 }]);
});

test.each([
  [
    'CREATE TABLE #.lines (s text, k text, CONSTRAINT ordered FOREIGN KEY (s, k) REFERENCES #.products)',
    /constraint ordered/,
  ],
  ['CREATE MATERIALIZED VIEW #.kept AS SELECT sku FROM #.products', /materialized view .*kept/],
  [
    'CREATE TRIGGER own BEFORE UPDATE ON #.products FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()',
    /trigger own/,
  ],
  [`CREATE FUNCTION #.label(#.products) RETURNS text LANGUAGE sql AS 'SELECT $1.sku'`, /function .*label/],
  [
    `CREATE FUNCTION #.one() RETURNS jsonb LANGUAGE plpgsql AS 'DECLARE item #."products"%ROWTYPE; BEGIN RETURN to_jsonb(item); END'`,
    /function .*one.* row type/,
  ],
  [
    `CREATE FUNCTION #.none() RETURNS jsonb LANGUAGE plpgsql AS 'BEGIN RETURN to_jsonb(NULL::#.products); END'`,
    /function .*none.* row type/,
  ],
  ['CREATE PUBLICATION # FOR TABLES IN SCHEMA #', /publication/],
  ['ALTER TABLE #.products ADD views int', /column views/],
  ['ALTER TABLE #.products ADD id int GENERATED ALWAYS AS IDENTITY', /column id/],
])('after %s, the import goes in place and says why', async (statement, reason) => {
  const shop = await switchingShop();
  await shop.sql(statement.replaceAll('#', `feedwright_${shop.tenant}`));
  expect((await shop.import('acme', file(TUESDAY))).publishing).toEqual({
    method: 'in-place',
    reason: expect.stringMatching(reason),
  });
});

test('a hindrance that comes during the build is noticed too', async () => {
  const shop = await switchingShop();
  const { planned, held } = await stoppedAt(shop, LOCKING);
  await shop.sql(`CREATE MATERIALIZED VIEW ${shop.table}_kept AS SELECT sku FROM ${shop.table}`);
  held.forward();
  expect((await shop.settled(planned)).publishing?.reason).toMatch(/materialized view/);
  expect(await shop.prices()).toEqual(TUESDAY);
});

test.each(['SELECT', 'SELECT (note)'])(
  '%s that is revoked in the last moment stays revoked',
  async (right) => {
    const shop = await switchingShop();
    await shop.sql(`GRANT ${right} ON ${shop.table} TO pg_monitor`);
    const { planned, held } = await stoppedAt(shop, 'DROP TABLE feedwright_');
    await shop.sql(`REVOKE ${right} ON ${shop.table} FROM pg_monitor`);
    held.forward();
    expect(await shop.settled(planned)).toMatchObject({ status: 'reconciled' });
    expect(
      await shop.rows(`SELECT WHERE has_any_column_privilege('pg_monitor', $1, 'SELECT')`, [shop.table]),
    ).toEqual([]);
  },
);

test('a snapshot that is older than the switch does not take the table for missing', async () => {
  const shop = await switchingShop();
  const opening = rig.front().database.transaction(
    async (tx) => {
      const catalog = await loadCatalog(tx, shop.tenant, 'products');
      await shop.import('acme', file(TUESDAY));
      await openTable(tx, catalog);
    },
    { snapshot: true },
  );
  await expect(opening).rejects.toThrow(/Try again/);
});

test("an item's version fits its values, though all versions rise while it is read", async () => {
  const shop = await switchingShop({ publishing: 'in-place' });
  await shop.import('acme', rows(1_000, 1));
  const planned = await shop.send('acme', rows(1_000, 2));
  const api = await (await rig.start('relay', 'api')).client(shop.tenant);
  const holding = rig.hold(sends('api', 'feedwright.wanted'));
  const item = api.call('GET /v1/catalogs/{catalog}/item', {
    catalog: 'products',
    supplier: 'acme',
    key: ['S1'],
  });
  const held = await holding;
  await shop.approve(planned);
  held.forward();
  expect(await item).toMatchObject({ version: 1, values: { price: 1 } });
});

test('a feed with batches is written in place', async () => {
  const shop = await switchingShop({ feed: { batchRows: 2 } });
  expect((await shop.import('acme', file(TUESDAY))).publishing?.reason).toMatch(/batches/);
});

test('a row that the table refuses is named as it is in place', async () => {
  const shop = await switchingShop();
  await shop.sql(`ALTER TABLE ${shop.table} ADD CONSTRAINT lucky CHECK (price <> 13)`);
  const failed = await shop.approve(await shop.send('acme', file(TUESDAY)));
  expect(failed).toMatchObject({ status: 'failed', problems: [{ code: 'table.constraint', row: 4 }] });
  expect(await shop.prices()).toEqual(MONDAY);
});

test('a large first load is built aside by default, but not into a table that has rows', async () => {
  const shop = await rig.shop();
  expect((await shop.import('acme', rows(FIRST_LOAD_ITEMS_MIN))).publishing).toEqual(SWITCHED);
  const more = await shop.import('acme', rows(2 * FIRST_LOAD_ITEMS_MIN));
  expect(more.publishing).toBeNull();
  wasNotCompared(more);
});
