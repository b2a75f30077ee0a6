import v8 from 'node:v8';
import { csv, useInstallation } from '@feedwright/testing/installation';
import { gtin, offersDefinition, offersShop } from '@feedwright/testing/offers';
import { Replica } from '@feedwright/testing/replica';

const installation = useInstallation();
const text = { type: 'text' };

/** Each row is "sku,old sku,number of the GTIN,title". */
const file = (...rows: string[]) =>
  csv(
    'sku,old,gtin,title',
    ...rows.map((row) => row.replace(/^([^,]*,[^,]*,)(\d+)/, (_, start, number) => start + gtin(+number))),
  );
const STOCK = ['A,,1,Axe', 'B,,2,Bolt', 'C,,3,Cord'];

/** The shop's own table, with ids that order lines refer to, and a unique GTIN. */
async function openShop({ feed = {}, catalog = {}, unique = 'UNIQUE', rows = STOCK, more = '' } = {}) {
  const shop = await installation.shop();
  const table = `${shop.schema}.products`;
  await shop.sql(`
    CREATE TABLE ${table} (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, supplier text NOT NULL, sku varchar(8) NOT NULL,
      gtin text ${unique}, title text, stock integer, on_sale boolean NOT NULL DEFAULT true, UNIQUE (supplier, sku));
    CREATE TABLE ${shop.schema}.order_lines (product_id bigint REFERENCES ${table});
    ${more.replaceAll('$schema', shop.schema)}`);
  await shop.define({
    catalogs: {
      products: {
        table: { name: table, idColumn: 'id', supplierColumn: 'supplier', activeColumn: 'on_sale' },
        key: ['sku'],
        identifyBy: 'gtin',
        publish: ['title'],
        fields: {
          sku: text,
          gtin: { type: 'gtin' },
          title: { ...text, owner: 'shared' },
          stock: { type: 'integer', owner: 'shop' },
        },
        ...catalog,
      },
    },
    feeds: { acme: { catalog: 'products', mode: 'snapshot', previousKey: 'old', ...feed } },
  });
  await shop.import('acme', file(...rows));
  const stored = () => shop.rows(`SELECT * FROM ${table} ORDER BY id`);
  return {
    ...shop,
    table,
    /** The keys in the order of the ids, in brackets if off sale. */
    keys: async () => (await stored()).map(({ sku, on_sale }) => (on_sale ? sku : `(${sku})`)).join(' '),
    rename: (key: string, to: string) =>
      shop.settled(
        shop.api.call('POST /v1/catalogs/{catalog}/renames', {
          catalog: 'products',
          supplier: 'acme',
          key: [key],
          to: [to],
        }),
      ),
    undo: async (id: string) => {
      const done = await shop.approve(await shop.act('undo', id));
      expect(done.status).toBe('reconciled');
      return done;
    },
    async expectSubscriberToAgree() {
      const { items, repeats } = new Replica(await shop.events());
      const held = [...items].flatMap(([name, { active, values }]) =>
        active ? `${name} ${values.title}` : [],
      );
      const onSale = (await stored()).filter(({ on_sale }) => on_sale);
      expect(held.sort()).toEqual(onSale.map(({ sku, title }) => `acme ${sku} ${title}`).sort());
      expect(repeats).toBe(0);
    },
  };
}

const problemsOf = ({ problems }) => problems.map(({ code, row }) => `${row} ${code}`).sort();

describe('a new key with the GTIN of a stored item', () => {
  test('is that item, with its row, history and override, and an undo renames it back', async () => {
    const shop = await openShop();
    await shop.override('A', 'title', 'Our axe');
    const next = file('N1,,1,Axe', 'N2,,2,Big bolt', 'C,,3,Cord');
    const renumbered = await shop.import('acme', next);
    expect(renumbered.counts).toMatchObject({
      accepted: 3,
      renamed: 2,
      unchanged: 1,
      added: 0,
      changed: 0,
      missing: 0,
    });
    expect(await shop.keys()).toBe('N1 N2 C');
    expect(await shop.changes(renumbered.id, { group: 'renamed', search: 'Big' })).toMatchObject([
      {
        key: { sku: 'N2' },
        renamedFrom: { sku: 'B' },
        row: 3,
        fields: [
          { field: 'sku', old: 'B', new: 'N2' },
          { field: 'title', old: 'Bolt', new: 'Big bolt' },
        ],
      },
    ]);
    expect((await shop.events()).slice(4, 6)).toMatchObject([
      {
        type: 'feedwright.item.deactivated.v1',
        data: { key: { sku: 'A' }, renamedTo: { sku: 'N1' }, version: 3 },
      },
      {
        type: 'feedwright.item.added.v1',
        data: { key: { sku: 'N1' }, renamedFrom: { sku: 'A' }, version: 4, values: { title: 'Our axe' } },
      },
    ]);
    expect(await shop.overrides()).toMatchObject([
      { key: { sku: 'N1' }, value: 'Our axe', supplierValue: 'Axe' },
    ]);

    const history = await shop.history('N1', { limit: 1 });
    expect(history).toMatchObject([{ renamedFrom: { sku: 'A' } }, { source: 'override' }, { kind: 'added' }]);
    expect(await shop.history('A')).toEqual(history);
    const ofAcme = { catalog: 'products', supplier: 'acme' };
    expect(await shop.api.call('GET /v1/catalogs/{catalog}/item', { ...ofAcme, key: ['A'] })).toMatchObject({
      key: ['N1'],
    });
    expect(
      (await shop.api.call('GET /v1/catalogs/{catalog}/items', { ...ofAcme, search: 'B' })).items,
    ).toMatchObject([{ key: ['N2'] }]);

    expect((await shop.undo(renumbered.id)).counts).toMatchObject({ accepted: 2, renamed: 2, unchanged: 0 });
    expect(await shop.keys()).toBe('A B C');
    expect(await shop.column('title')).toEqual({ A: 'Our axe', B: 'Bolt', C: 'Cord' });
    await shop.expectSubscriberToAgree();
  });

  test('is a problem if two items have that GTIN, or two rows, and those items are not missing', async () => {
    const feed = { onInvalid: 'skip', guards: { maxRejected: '100%' } };
    const shop = await openShop({ feed, unique: '', rows: [...STOCK, 'D,,1,Axe too'] });
    const done = await shop.import('acme', file('N1,,1,Axe', 'N2,,2,Bolt', 'N3,,2,Bolt', 'N4,,3,Cord'));
    expect(done.counts).toMatchObject({ accepted: 1, rejected: 3, renamed: 1, missing: 0, added: 0 });
    expect(problemsOf(done).filter((line) => !line.startsWith('null'))).toEqual([
      '2 rename.ambiguous',
      '3 rename.ambiguous',
      '4 rename.ambiguous',
    ]);
    expect(await shop.keys()).toBe('A B N4 D');
  });

  test('is a new item while the file lists the stored one too', async () => {
    const shop = await openShop({ unique: '' });
    expect((await shop.import('acme', file(...STOCK, 'N1,,1,Axe'))).counts).toMatchObject({
      added: 1,
      renamed: 0,
    });
  });

  test('is held if it is the old one without its zeros', async () => {
    const shop = await openShop({ rows: ['007,,1,Axe'] });
    expect(await shop.send('acme', file('7,,1,Axe'))).toMatchObject({
      details: { holds: [{ name: 'lost-zeros', examples: ['007 would be renamed to 7'] }] },
    });
  });

  test("is not renamed back by another feed's older file", async () => {
    const shop = await openShop();
    const asOf = new Date().toISOString();
    await shop.import('acme', file('N1,,1,Axe', ...STOCK.slice(1)));
    await shop.define({ feeds: { texts: { catalog: 'products', supplier: 'acme', mode: 'partial' } } });
    const older = await shop.send('texts', file('A,,1,Old axe'), { asOf });
    expect(await shop.approve(older)).toMatchObject({
      status: 'reconciled',
      counts: { renamed: 0, added: 0 },
    });
    expect(await shop.keys()).toBe('N1 B C');
  });

  test('is renamed also if its other changes are set aside, which wait under each new key', async () => {
    const shop = await openShop();
    const { id, plan } = await shop.send('acme', file('N1,,1,Odd axe', ...STOCK.slice(1)));
    const items = [{ catalog: 'products', key: ['N1'] }];
    const rest = await shop.settled(
      shop.api.call('POST /v1/imports/{id}/set-aside', { id, plan: plan!, items }),
    );
    expect(await shop.approve(rest)).toMatchObject({
      status: 'reconciled',
      counts: { renamed: 1, unchanged: 2 },
    });
    expect(await shop.column('title')).toMatchObject({ N1: 'Axe' });
    await shop.approve(await shop.rename('N1', 'N2'));
    const swap = await shop.import('acme', file('B,N2,1,Odd axe', 'N2,B,2,Bolt', 'C,,3,Cord'));
    expect(swap.counts).toMatchObject({ renamed: 2 });
    expect(await shop.column('title')).toMatchObject({ B: 'Axe', N2: 'Bolt' });
    await shop.approve(
      await shop.settled(shop.api.call('POST /v1/feeds/{feed}/review/accept', { feed: 'acme' })),
    );
    expect(await shop.column('title')).toMatchObject({ B: 'Odd axe', N2: 'Bolt' });
    await shop.expectSubscriberToAgree();
  });

  test('takes the place of the row that deactivates the old one in a delta file', async () => {
    const shop = await openShop();
    await shop.define({
      feeds: {
        delta: {
          catalog: 'products',
          supplier: 'acme',
          mode: 'partial',
          action: { from: 'do', upsert: 'A', deactivate: 'D' },
        },
      },
    });
    await shop.import('delta', csv('do,sku,gtin,title', 'D,A,,', `A,N1,${gtin(1)},Axe`));
    expect(await shop.keys()).toBe('N1 B C');
  });
});

describe('previousKey', () => {
  test('swaps keys once, however long the column stays in the files', async () => {
    const shop = await openShop();
    const swap = await shop.import('acme', file('B,A,1,Axe', 'A,B,2,Bolt', 'C,,3,Cord'));
    expect(await shop.keys()).toBe('B A C');
    const next = file('B,A,1,Axe 2', 'A,B,2,Bolt 2', 'C,,3,Cord');
    expect((await shop.import('acme', next)).counts).toMatchObject({ renamed: 0, changed: 2 });
    expect((await shop.history('B')).map(({ fields }) => fields.at(-1).new)).toEqual(['Axe 2', 'B', 'Axe']);

    await shop.undo(swap.id);
    expect(await shop.keys()).toBe('A B C');
    expect((await shop.import('acme', next)).counts).toMatchObject({ renamed: 2, changed: 0 });
    await shop.expectSubscriberToAgree();
  });

  test('does not swap items that were first loaded under their new keys', async () => {
    const shop = await openShop({ rows: ['B,A,1,Axe', 'A,B,2,Bolt'] });
    expect((await shop.import('acme', file('B,A,1,Axe 2', 'A,B,2,Bolt 2'))).counts).toMatchObject({
      renamed: 0,
      changed: 2,
    });
  });

  test('applies a chain in one batch, and gives the freed key to a new item', async () => {
    const shop = await openShop({ feed: { batchRows: 1 } });
    const chain = await shop.import('acme', file('A,,4,Anvil', 'B,A,1,Axe', 'C,B,2,Bolt', 'D,C,3,Cord'));
    expect(chain).toMatchObject({ counts: { renamed: 3, added: 1, unchanged: 0 }, batches: [{}, {}] });
    expect(await shop.keys()).toBe('B C D A');
    expect(await shop.history('A')).toMatchObject([{ kind: 'added', version: 3 }]);
    await shop.expectSubscriberToAgree();
  });

  test('leaves a whole chain as it is if one of its rows is rejected', async () => {
    const shop = await openShop({
      feed: { onInvalid: 'skip', guards: { maxRejected: '100%' } },
      rows: [...STOCK, 'E,,5,Eye'],
    });
    const done = await shop.import(
      'acme',
      file('A,,4,Anvil', 'B,A,1,Axe', 'D,B,3,Bolt', 'C,,3,Cord', 'F,E,5,Eye'),
    );
    expect(problemsOf(done)).toEqual(['2 rename.blocked', '3 rename.blocked', '4 table.not_unique']);
    expect(await shop.keys()).toBe('A B C F');
    await shop.expectSubscriberToAgree();
  });

  test('is a problem if the new key is taken', async () => {
    const shop = await openShop();
    expect(problemsOf(await shop.send('acme', file('B,A,1,Axe', 'C,,3,Cord')))).toEqual([
      '2 rename.key_taken',
    ]);
  });
});

describe('a row that is skipped', () => {
  const feed = { onInvalid: 'skip', guards: { maxRejected: '100%', maxMissing: '100%' } };
  const catalog = { rules: ["title != 'bad'"] };

  test('keeps the item that its old key or its GTIN names, until a later file renames it', async () => {
    const shop = await openShop({ feed, catalog });
    const skipped = await shop.import('acme', file('N1,A,7,bad', 'N2,,2,bad', 'N9,,9,bad'));
    expect(skipped.counts).toMatchObject({ rejected: 3, missing: 1 });
    expect(await shop.keys()).toBe('A B (C)');
    await shop.import('acme', file('N1,A,7,Axe', 'N2,,2,Bolt'));
    expect(await shop.keys()).toBe('N1 N2 (C)');
  });

  test('does not let a new item with its old key overwrite the stored one', async () => {
    const shop = await openShop({ feed, catalog });
    const chain = (title: string) => file('A,,4,Anvil', `B,A,1,${title}`, 'D,B,2,Bolt', 'C,,3,Cord');
    expect(problemsOf(await shop.import('acme', chain('bad')))).toEqual(['2 rename.blocked', '3 row.rule']);
    expect(await shop.column('title')).toEqual({ A: 'Axe', D: 'Bolt', C: 'Cord' });
    await shop.import('acme', chain('Axe'));
    expect(await shop.keys()).toBe('B D C A');
    await shop.expectSubscriberToAgree();
  });

  test('holds the file if its key is new and its GTIN cannot be read', async () => {
    const shop = await openShop({ feed });
    const held = await shop.send('acme', file('N1,,none,Axe', ...STOCK.slice(1)));
    expect(held.holds).toEqual(['unreadable-keys']);
  });

  test('by a person, from a file that allows no bad row, leaves its item missing and holds the file', async () => {
    const shop = await openShop({ feed: { guards: feed.guards }, catalog });
    const { id } = await shop.send('acme', file('N1,A,1,bad', ...STOCK.slice(1)));
    const corrections = [{ kind: 'exclude' as const, rows: [2], reason: 'No title' }];
    expect(
      await shop.settled(shop.api.call('POST /v1/imports/{id}/corrections', { id, corrections })),
    ).toMatchObject({ holds: ['unreadable-keys'], counts: { missing: 1 } });
  });
});

test("a delta's deactivating row renames its item too, unless another has the new key", async () => {
  const action = { from: 'do', upsert: [''], deactivate: ['D'] };
  const delta = { mode: 'partial', action, guards: { maxMissing: '100%' } };
  const withAction = (mark: string, ...rows: string[]) =>
    file(...rows.map((row) => `${row},${mark}`)).replace('title', 'title,do');
  const shop = await openShop();
  await shop.define({
    feeds: { delta: { catalog: 'products', supplier: 'acme', previousKey: 'old', ...delta } },
  });
  const done = await shop.import('delta', withAction('D', 'N1,A,,', 'B,C,,'));
  expect(done.counts).toMatchObject({ accepted: 2, renamed: 1, deactivated: 2, unchanged: 0 });
  expect(await shop.keys()).toBe('(N1) (B) C');
  await shop.expectSubscriberToAgree();
  await shop.undo(done.id);
  expect(await shop.keys()).toBe('A B C');
});

describe('by hand', () => {
  test('an item is renamed after a preview, and an earlier import can still be undone', async () => {
    const shop = await openShop();
    const retitled = await shop.import('acme', file('A,,1,Axe 2', ...STOCK.slice(1)));
    const planned = await shop.rename('A', 'Z');
    expect(planned).toMatchObject({ status: 'planned', counts: { records: 1, renamed: 1, unchanged: 0 } });
    expect(await shop.keys()).toBe('A B C');
    expect((await shop.approve(planned)).status).toBe('reconciled');
    await shop.undo(retitled.id);
    expect(await shop.column('title')).toEqual({ Z: 'Axe', B: 'Bolt', C: 'Cord' });
    await shop.expectSubscriberToAgree();
  });

  test('a key that is unknown, taken or too long for the column is refused', async () => {
    const shop = await openShop();
    expect(problemsOf(await shop.rename('X', 'Y'))).toEqual(['null item.unknown']);
    expect(problemsOf(await shop.rename('A', 'B'))).toEqual(['null rename.key_taken']);
    expect(problemsOf(await shop.rename('A', 'ABCDEFGHI'))).toEqual(['null cell.too_long']);
  });

  test('a foreign key to the key that does not cascade is named', async () => {
    const more = `CREATE TABLE $schema.labels (supplier text, sku text, CONSTRAINT of_item FOREIGN KEY (supplier, sku) REFERENCES $schema.products (supplier, sku))`;
    const shop = await openShop({ more });
    await shop.sql(`INSERT INTO ${shop.schema}.labels VALUES ('acme', 'A')`);
    expect(await shop.approve(await shop.rename('A', 'Z'))).toMatchObject({
      status: 'failed',
      problems: [{ message: 'A cannot become Z: the foreign key of_item forbids it.' }],
    });
  });

  test("what the table's trigger makes of a rename joins its line", async () => {
    const more = `
      CREATE FUNCTION $schema.count_writes() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN NEW.stock = coalesce(OLD.stock, 0) + 1; RETURN NEW; END';
      CREATE TRIGGER counting BEFORE UPDATE ON $schema.products FOR EACH ROW EXECUTE FUNCTION $schema.count_writes()`;
    const shop = await openShop({ more });
    await shop.approve(await shop.rename('A', 'Z'));
    expect(await shop.history('Z')).toMatchObject([
      { fields: [{ field: 'sku' }, { field: 'stock', new: '1' }] },
      { kind: 'added' },
    ]);
    await shop.import('acme', file('B,Z,1,Axe', 'Z,B,2,Bolt 2', 'C,,3,Cord'));
    expect(await shop.history('B')).toHaveLength(3);
    await shop.expectSubscriberToAgree();
  });
});

test('an edit that no trigger saw is still found after a rename', async () => {
  const shop = await openShop();
  await shop.import('acme', file('N1,,1,Axe', ...STOCK.slice(1)));
  await shop.sql(`ALTER TABLE ${shop.table} DISABLE TRIGGER USER; UPDATE ${shop.table} SET title = 'Ours' WHERE sku = 'N1';
    ALTER TABLE ${shop.table} ENABLE TRIGGER USER`);
  await shop.import('acme', file('N1,,1,Axe 2', ...STOCK.slice(1)));
  expect(await shop.overrides()).toMatchObject([{ key: { sku: 'N1' }, value: 'Ours' }]);
  expect(await shop.events()).toHaveLength(6);
});

test('a definition that cannot find renames is refused', async () => {
  await expect(openShop({ catalog: { identifyBy: 'sku' } })).rejects.toThrow('sku is the key');
  await expect(openShop({ catalog: { identifyBy: 'stock' } })).rejects.toThrow('stock belongs to the shop');
  await expect(openShop({ feed: { previousKey: { title: 'old' } } })).rejects.toThrow(
    'title is no part of the key',
  );
});

describe('an UPDATE of the key', () => {
  test('is a rename, also in a swap and together with an edit', async () => {
    const shop = await openShop();
    await shop.override('A', 'title', 'Our axe');
    await shop.sql(`
      UPDATE ${shop.table} SET sku = 'x' || sku WHERE sku IN ('A', 'B');
      UPDATE ${shop.table} SET sku = CASE sku WHEN 'xA' THEN 'B' ELSE 'A' END WHERE sku LIKE 'x_';
      UPDATE ${shop.table} SET sku = 'Y', title = 'Our cord' WHERE sku = 'C'`);
    await shop.sql(`UPDATE ${shop.table} SET sku = 'Z' WHERE sku = 'Y'`);
    expect(await shop.overrides()).toMatchObject([
      { key: { sku: 'B' }, value: 'Our axe' },
      { key: { sku: 'Z' }, value: 'Our cord', supplierValue: 'Cord' },
    ]);
    expect(await shop.history('C')).toMatchObject([
      { source: 'outside', renamedFrom: { sku: 'Y' } },
      { source: 'outside', renamedFrom: { sku: 'C' } },
      { kind: 'added' },
    ]);
    await shop.expectSubscriberToAgree();
    const next = await shop.import('acme', file('B,A,1,Axe', 'A,B,2,Bolt', 'Z,C,3,Cord'));
    expect(next.counts).toMatchObject({ unchanged: 3 });
  });

  test('is not seen in a table that is emptied and filled again with the same ids', async () => {
    const shop = await openShop();
    await shop.override('A', 'title', 'Our axe');
    await shop.sql(
      `TRUNCATE ${shop.table} RESTART IDENTITY CASCADE; INSERT INTO ${shop.table} (supplier, sku) VALUES ('acme', 'Z')`,
    );
    expect(await shop.history('Z')).toMatchObject([{ kind: 'added' }]);
    expect(await shop.overrides()).toEqual([]);
  });
});

test('a merged product stays as it is when its offer is renamed, and is renamed with its GTIN', async () => {
  const shop = await offersShop(installation);
  const { catalogs } = offersDefinition();
  await shop.define({
    catalogs: {
      offers: { ...catalogs.offers, identifyBy: 'gtin' },
      products: { ...catalogs.products, identifyBy: 'title' },
    },
  });
  const offer = (sku: string, number: number, cost: number) =>
    csv('sku,gtin,title,cost,stock,pack', `${sku},${gtin(number)},Axe,${cost},1,1`);
  await shop.import('acme', offer('A', 1, 10));
  await shop.merge();
  expect((await shop.import('acme', offer('N1', 1, 20))).counts).toMatchObject({ renamed: 1 });
  expect(await shop.merge()).toMatchObject({ status: 'reconciled', counts: { changed: 1, missing: 0 } });
  await shop.import('acme', offer('N1', 2, 20));
  expect(await shop.merge()).toMatchObject({ status: 'reconciled', counts: { renamed: 1, missing: 0 } });
  expect(await shop.items()).toMatchObject([
    { gtin: expect.stringContaining(gtin(2)), cost: '20.00', _active: true },
  ]);
});

test('more renames than memory can hold fail the import before they are planned, and say what to do', async () => {
  const shop = await openShop();
  const heap = jest.spyOn(v8, 'getHeapStatistics').mockReturnValue({ heap_size_limit: 2 ** 14 });
  const view = await shop
    .send('acme', file('X,A,1,Axe', 'Y,B,2,Bolt', 'Z,C,3,Cord'))
    .finally(() => heap.mockRestore());
  expect([view.status, await shop.keys()]).toEqual(['failed', 'A B C']);
  expect(JSON.stringify(view)).toContain('It would rename 3 items, and has memory for 2.');
});
