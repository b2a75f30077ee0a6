import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();
const file = (...rows: string[]) => csv('sku,title', ...rows);

/** By supplier, and acme's rows again by key. One partition has its columns in another order. */
async function withPartitions() {
  const shop = await installation.shop();
  const table = `${shop.schema}.products`;
  await shop.sql(`
    CREATE TABLE ${table} (vendor text, sku text, title text, live boolean, PRIMARY KEY (vendor, sku)) PARTITION BY LIST (vendor);
    CREATE TABLE ${table}_acme PARTITION OF ${table} FOR VALUES IN ('acme') PARTITION BY RANGE (sku);
    CREATE TABLE ${table}_early PARTITION OF ${table}_acme FOR VALUES FROM ('A') TO ('M');
    CREATE TABLE ${table}_late (live boolean, title text, sku text, vendor text, PRIMARY KEY (vendor, sku));
    ALTER TABLE ${table}_acme ATTACH PARTITION ${table}_late FOR VALUES FROM ('M') TO ('Y')`);
  await shop.define({
    catalogs: {
      products: {
        table: { name: table, supplierColumn: 'vendor', activeColumn: 'live' },
        key: ['sku'],
        fields: { sku: { type: 'text' }, title: { type: 'text', owner: 'shared' } },
      },
    },
    feeds: { acme: { catalog: 'products', mode: 'snapshot' } },
  });
  await shop.import('acme', file('A,Cable', 'N,Lamp'));
  let seen = (await shop.events()).length;
  async function news() {
    const events = (await shop.events()).slice(seen);
    seen += events.length;
    return events
      .flatMap(({ type, data }) => (data.key ? `${type.split('.').at(-2)} ${data.key.sku}` : []))
      .sort();
  }
  const logged = async (sql: string) =>
    installation.database.transaction(async (tx) => {
      await tx.run(sql);
      return (await tx.rows('SELECT FROM feedwright.outside_writes WHERE xid = pg_current_xact_id()')).length;
    });
  return { shop, table, news, logged };
}

test('a write is logged once, at whichever level it is aimed', async () => {
  const { shop, table, news, logged } = await withPartitions();
  for (const target of ['', '_acme', '_late']) {
    expect(await logged(`UPDATE ${table}${target} SET title = 'In ${target}' WHERE sku = 'N'`)).toBe(2);
    expect(await news()).toEqual(['changed N']);
  }
  await shop.import('acme', file('A,Kabel', 'N,Lampe'));
  expect(await shop.column('title')).toEqual({ A: 'Kabel', N: 'In _late' });
  await news();

  expect(await logged(`UPDATE ${table} SET sku = 'P' WHERE sku = 'A'`)).toBe(2);
  expect(await news()).toEqual(['added P', 'deactivated A']);
  expect(await logged(`INSERT INTO ${table}_early VALUES ('acme', 'B', 'Hose', true)`)).toBe(1);
  expect(await logged(`TRUNCATE ${table}_late`)).toBe(2);
  expect(await logged(`TRUNCATE ${table}`)).toBe(1);
  expect(await news()).toEqual(['added B', 'deactivated B', 'deactivated N', 'deactivated P']);
});

test('partitions that come and go are settled', async () => {
  const { shop, table, news, logged } = await withPartitions();
  await shop.sql(`
    CREATE TABLE ${table}_last (LIKE ${table} INCLUDING ALL);
    INSERT INTO ${table}_last VALUES ('acme', 'Z', 'Valve', true);
    ALTER TABLE ${table}_acme ATTACH PARTITION ${table}_last DEFAULT`);
  expect(await news()).toEqual(['added Z']);
  expect(await logged(`UPDATE ${table}_last SET title = 'Ours'`)).toBe(2);
  expect(await news()).toEqual(['changed Z']);

  await shop.sql(
    `ALTER TABLE ${table}_acme DETACH PARTITION ${table}_late; UPDATE ${table}_late SET title = 'Away'`,
  );
  expect(await news()).toEqual(['deactivated N']);
  expect(await logged(`UPDATE ${table}_late SET title = 'Far away'`)).toBe(0);
  await shop.sql(`DROP TABLE ${table}_early`);
  expect(await news()).toEqual(['deactivated A']);
  expect((await shop.import('acme', file('A,Cable', 'N,Lamp', 'Z,Ours'))).counts).toMatchObject({ added: 2 });
});

test("a row without a partition, and a partition's own trigger, are named", async () => {
  const { shop, table } = await withPartitions();
  const homeless = await shop.approve(await shop.send('acme', file('A,Cable', 'N,Lamp', 'Z,Valve')));
  expect(homeless.problems).toMatchObject([{ row: 4, message: expect.stringContaining('no partition') }]);
  await shop.sql(`
    CREATE FUNCTION ${shop.schema}.shout() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.title := upper(NEW.title); RETURN NEW; END';
    CREATE TRIGGER shout BEFORE UPDATE ON ${table}_late FOR EACH ROW EXECUTE FUNCTION ${shop.schema}.shout()`);
  const altered = await shop.approve(await shop.send('acme', file('A,Cable', 'N,Lampe')));
  expect(altered.problems).toMatchObject([{ code: 'table.changed_value', row: 3 }]);
});

describe('with rights on the partitioned table alone', () => {
  const restricted = useInstallation('embedded', { leastPrivilege: true });

  test("the owner installs the triggers, and the application's TRUNCATE of a partition is seen", async () => {
    const shop = await restricted.shop();
    const table = `${shop.schema}.products`;
    await shop.sql(`
      CREATE TABLE ${table} (sku text PRIMARY KEY, title text, live boolean) PARTITION BY LIST (sku);
      CREATE TABLE ${table}_a PARTITION OF ${table} FOR VALUES IN ('A');
      CREATE TABLE ${table}_rest PARTITION OF ${table} DEFAULT;
      GRANT USAGE ON SCHEMA ${shop.schema} TO ${restricted.role};
      GRANT SELECT, INSERT, UPDATE ON ${table} TO ${restricted.role}`);
    const definition = {
      catalogs: {
        products: {
          table: { name: table, supplier: 'acme', activeColumn: 'live' },
          key: ['sku'],
          fields: { sku: { type: 'text' }, title: { type: 'text' } },
        },
      },
      feeds: { acme: { catalog: 'products', mode: 'snapshot' } },
    };
    const refusal = await shop.define(definition).catch(({ message }: Error) => message);
    await shop.sql((refusal as string).split('define again:')[1]);
    await shop.define(definition);
    await shop.import('acme', file('A,Cable', 'B,Lamp'));
    await shop.sql(`TRUNCATE ${table}_a`);
    const gone = (await shop.events()).filter(({ type }) => type.includes('deactivated'));
    expect(gone.map(({ data }) => data.key)).toEqual([{ sku: 'A' }]);
    expect(await shop.history('A')).not.toContainEqual(expect.objectContaining({ actor: 'unknown' }));
  });
});
