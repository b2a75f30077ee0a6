import { linesOf } from '@feedwright/client';
import type { ImportView } from '@feedwright/contracts';
import { csv, useInstallation } from '@feedwright/testing/installation';
import fc from 'fast-check';

const installation = useInstallation();
const SEED = Number(process.env['SEED'] ?? 18);
const RUNS = Number(process.env['RUNS'] ?? 1);

/** Where the rows are, and how a child names its parent. */
const HOMES = ['created tables', 'tables with ids', 'tables with keys'] as const;
const CATALOGS = ['products', 'variants', 'images', 'reviews'] as const;

/** Products refer to their successors. Their file has their variants and images, and reviews come from someone else. */
async function openShop(home: (typeof HOMES)[number], feed = {}) {
  const shop = await installation.shop();
  const { schema } = shop;
  const byId = home === 'tables with ids';
  const id = 'id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY';
  const parent = `product ${byId ? 'bigint' : 'text'} NOT NULL REFERENCES ${schema}.products (${byId ? 'id' : 'sku'})`;
  const onSale = 'on_sale boolean NOT NULL DEFAULT true';
  await shop.sql(`
    CREATE TABLE ${schema}.products (${id}, supplier text NOT NULL, sku text NOT NULL UNIQUE, name text, successor text, ${onSale});
    CREATE TABLE ${schema}.variants (${id}, ${parent}, code text NOT NULL UNIQUE, name text, ${onSale});
    CREATE TABLE ${schema}.images (${parent}, url text NOT NULL, name text, PRIMARY KEY (product, url));
    CREATE TABLE ${schema}.reviews (supplier text NOT NULL, code text NOT NULL, product text, ${onSale}, PRIMARY KEY (supplier, code))`);
  const table = (name: string, more = {}) =>
    home === 'created tables' ? undefined : { name: `${schema}.${name}`, ...more };
  const own = { supplierColumn: 'supplier', activeColumn: 'on_sale' };
  const [text, product] = [{ type: 'text' }, { type: 'reference', to: 'products' }];
  const catalog = (key: string[], fields: object) => ({ key, fields, publish: Object.keys(fields) });
  const acme = {
    catalog: 'products',
    mode: 'snapshot',
    previousKey: 'old',
    guards: { maxMissing: '100%', maxRejected: '100%' },
    columns: { sku: 'sku', name: 'name', successor: { onEmpty: 'clear' } },
    also: {
      variants: { columns: { code: 'variant', product: 'sku', name: 'name' } },
      images: {
        each: { split: 'images', by: '|', optional: true },
        columns: { product: 'sku', url: '$value', name: 'name' },
        missing: { delete: true },
      },
    },
    ...feed,
  };
  await shop.define({
    catalogs: {
      products: {
        table: table('products', { ...own, idColumn: byId ? 'id' : undefined }),
        ...catalog(['sku'], { sku: text, name: text, successor: product }),
      },
      variants: {
        table: table('variants', { activeColumn: 'on_sale' }),
        belongsTo: 'product',
        identifyBy: 'name',
        ...catalog(['code'], { code: text, product, name: text }),
      },
      images: {
        table: table('images'),
        belongsTo: 'product',
        ...catalog(['product', 'url'], { product, url: text, name: { ...text, owner: 'shared' } }),
      },
      reviews: { table: table('reviews', own), ...catalog(['code'], { code: text, product }) },
    },
    feeds: {
      acme,
      hourly: { ...acme, mode: 'partial', supplier: 'acme' },
      critic: { catalog: 'reviews', mode: 'snapshot' },
    },
  });

  async function read(route: 'export' | 'events', catalog: string) {
    const query = route === 'export' ? { catalog, format: 'jsonl' } : { catalog };
    const { body } = await shop.api.download(`GET /v1/catalogs/{catalog}/${route}`, query as never);
    const found = [];
    for await (const line of linesOf(body)) if (line) found.push(JSON.parse(line));
    return found;
  }
  const inWords = (values: object) =>
    Object.entries(values)
      .flatMap(([field, value]) => (field.startsWith('_') || value === null ? [] : value))
      .join(' ');

  /** The active items of each catalog, once a subscriber is seen to hold the same. */
  async function contents() {
    const all = {};
    for (const catalog of CATALOGS) {
      all[catalog] = (await read('export', catalog)).map(inWords).sort();
      const held = new Map<string, { version: number; words?: string }>();
      for (const { type, data } of await read('events', catalog)) {
        const [name, last] = [JSON.stringify(data.key), held.get(JSON.stringify(data.key))];
        expect(data.version).toBeGreaterThan(last?.version ?? 0);
        const isActive = type.includes('.changed.') ? last?.words : !type.includes('.deactivated.');
        held.set(name, { version: data.version, words: isActive ? inWords(data.values) : undefined });
      }
      expect([catalog, [...held.values()].flatMap(({ words }) => words ?? []).sort()]).toEqual([
        catalog,
        all[catalog],
      ]);
    }
    return all as Record<(typeof CATALOGS)[number], string[]>;
  }
  const overrideImage = async (key: string[]) =>
    shop.approve(
      await shop.settled(
        shop.api.call('POST /v1/catalogs/{catalog}/overrides', {
          catalog: 'images',
          supplier: 'acme',
          key,
          field: 'name',
          value: 'Ours',
        }),
      ),
    );
  const rename = (from: string, to: string) =>
    carryOut('POST /v1/catalogs/{catalog}/renames', {
      catalog: 'products',
      supplier: 'acme',
      key: [from],
      to: [to],
    });
  const carryOut = async (route, request) => shop.approve(await shop.settled(shop.api.call(route, request)));
  const leaveOut = ({ id, plan }: ImportView, key: string) =>
    shop.settled(
      shop.api.call('POST /v1/imports/{id}/approve', { id, plan: plan!, leaveOut: [{ key: [key] }] }),
    );
  const accept = () => carryOut('POST /v1/feeds/{feed}/review/accept', { feed: 'acme' });
  return {
    ...shop,
    contents,
    overrideImage,
    rename,
    leaveOut,
    accept,
    eventsOf: (catalog: string) => read('events', catalog),
  };
}

const file = (...rows: string[]) => csv('sku,old,name,successor,variant,images', ...rows);
const STOCK = ['A,,axe,B,a1,x|y', 'B,,bolt,,b1,x'];

async function stocked(home: (typeof HOMES)[number], feed = {}) {
  const shop = await openShop(home, feed);
  await shop.import('acme', file(...STOCK));
  await shop.import('critic', csv('code,product', 'r1,A', 'r2,B'));
  await shop.overrideImage(['B', 'x']);
  return shop;
}
const B_RENAMED = {
  products: ['A axe Z', 'Z bolt'],
  variants: ['a1 A axe', 'b1 Z bolt'],
  images: ['A x axe', 'A y axe', 'Z x Ours'],
  reviews: ['r1 A', 'r2 Z'],
};

describe.each(HOMES)('in %s', (home) => {
  test('children and references follow a rename by hand, and its undo', async () => {
    const shop = await stocked(home);
    const before = await shop.contents();
    const done = await shop.rename('B', 'Z');
    expect(done).toMatchObject({ status: 'reconciled', counts: { renamed: 1, changed: 1 } });
    expect(await shop.contents()).toEqual(B_RENAMED);
    expect(await shop.send('acme', file('A,,axe,Z,a1,x|y', 'Z,,bolt,,b1,x'))).toMatchObject({
      counts: { unchanged: 2 },
      parts: { variants: { unchanged: 2 }, images: { unchanged: 3, missing: 0 } },
    });
    expect((await shop.approve(await shop.act('undo', done.id))).status).toBe('reconciled');
    expect(await shop.contents()).toEqual(before);
  });

  const KEYS = ['A', 'B', 'C', 'D', 'E'];
  const NAMES = ['axe', 'bolt', 'cord', 'drum'];
  const round = fc.record({
    keys: fc.shuffledSubarray(KEYS, { minLength: NAMES.length, maxLength: NAMES.length }),
    images: fc.array(fc.subarray(['x', 'y']), { minLength: NAMES.length, maxLength: NAMES.length }),
    successorOfLast: fc.option(fc.nat(NAMES.length - 2), { freq: 2 }),
    renamesVariants: fc.boolean(),
    isUndone: fc.boolean(),
  });

  test(`random swaps and chains leave every item with its own row and children (seed ${SEED})`, async () => {
    const property = fc.asyncProperty(
      fc.array(round, { minLength: 4, maxLength: 4 }),
      fc.constantFrom(undefined, 1),
      async (rounds, batchRows) => {
        const shop = await openShop(home, { batchRows });
        let stored: string[] = [];
        let formers: string[] = [];
        for (const [turn, { keys, images, successorOfLast, renamesVariants, isUndone }] of rounds.entries()) {
          // A swap that is named as the last one was cannot be told from a repeat.
          if (
            keys.some(
              (key, at) =>
                key !== stored[at] && formers[stored.indexOf(key)] === stored[at] && stored.includes(key),
            )
          )
            continue;
          const items = NAMES.map((name, at) => ({
            name,
            key: keys[at],
            successor: (at === NAMES.length - 1 && keys[successorOfLast ?? -1]) || '',
            variant: `${name}-${renamesVariants ? turn : ''}`,
            images: images[at]!,
          }));
          const before = await shop.contents();
          const rows = items.map((item, at) =>
            [item.key, stored[at], item.name, item.successor, item.variant, item.images.join('|')].join(),
          );
          const planned = await shop.send('acme', file(...rows));
          expect(planned).toMatchObject({ status: 'planned', problems: [] });
          const done = await shop.approve(planned, ...planned.holds.map(({ name }) => name));
          const renamed = keys.filter((key, at) => turn > 0 && key !== stored[at]).length;
          expect(done).toMatchObject({ status: 'reconciled', counts: { renamed, missing: 0 } });
          if (turn === 0)
            await shop.import(
              'critic',
              csv('code,product', ...items.map(({ name, key }) => `${name},${key}`)),
            );
          expect(await shop.contents()).toEqual({
            products: items.map(({ key, name, successor }) => `${key} ${name} ${successor}`.trim()).sort(),
            variants: items.map(({ variant, key, name }) => `${variant} ${key} ${name}`).sort(),
            images: items
              .flatMap(({ key, name, images }) => images.map((url) => `${key} ${url} ${name}`))
              .sort(),
            reviews: items.map(({ name, key }) => `${name} ${key}`),
          });
          if (isUndone && turn > 0) {
            expect(await shop.approve(await shop.act('undo', done.id))).toMatchObject({
              status: 'reconciled',
              problems: [],
            });
            expect(await shop.contents()).toEqual(before);
          } else {
            formers = keys.map((key, at) => (key === stored[at] ? formers[at]! : stored[at]!));
            stored = keys;
          }
        }
        for (const [at, key] of stored.entries())
          expect((await shop.history(key)).at(-1)!.fields[0]).toMatchObject({
            field: 'name',
            new: NAMES[at],
          });
      },
    );
    await fc.assert(property, { seed: SEED + HOMES.indexOf(home), numRuns: RUNS, endOnFailure: true });
  }, 600_000);
});

test('a family that is left out keeps its key, and so do its children', async () => {
  const shop = await stocked('tables with ids', { onInvalid: 'skip' });
  await shop.sql(`CREATE UNIQUE INDEX ON ${shop.schema}.variants (name)`);
  const planned = await shop.send('acme', file('A,,axe,,a1,x|y', 'Z,B,axe,,b1,x'));
  expect(await shop.approve(planned)).toMatchObject({
    status: 'reconciled',
    counts: { renamed: 0, missing: 0, rejected: 1 },
  });
  expect(await shop.contents()).toMatchObject({
    products: ['A axe', 'B bolt'],
    images: ['A x axe', 'A y axe', 'B x Ours'],
  });
});

test('children follow also where the file has nothing for them', async () => {
  const shop = await stocked('created tables');
  await shop.import('acme', csv('sku,old,name,successor,variant', 'A,,axe,Z,a1', 'Z,B,bolt,,b1'));
  expect(await shop.contents()).toEqual(B_RENAMED);
});

test('no row may refer to a key that the same file gives up', async () => {
  const shop = await stocked('created tables');
  expect(await shop.send('acme', file('A,,axe,Z,a1,x|y', 'Z,B,bolt,,b1,x', 'C,,cord,B,c1,'))).toMatchObject({
    status: 'rejected',
    problems: expect.arrayContaining([expect.objectContaining({ code: 'reference.no_match', row: 4 })]),
  });
});

test("children and references follow an UPDATE of their parent's key", async () => {
  const shop = await stocked('tables with ids');
  await shop.sql(`UPDATE ${shop.schema}.products SET sku = 'Z' WHERE sku = 'B'`);
  expect(await shop.contents()).toEqual(B_RENAMED);
  expect((await shop.eventsOf('images')).slice(4)).toMatchObject([
    { data: { key: { product: 'B' }, renamedTo: { product: 'Z', url: 'x' } } },
    { data: { key: { product: 'Z' }, renamedFrom: { product: 'B', url: 'x' } } },
  ]);
  await shop.import('acme', file('A,,axe,Z,a1,x|y', 'Z,,bolt,,b1,x'));
  expect(await shop.contents()).toEqual(B_RENAMED);
});

test("a family is previewed under its new key, and another supplier's reference follows too", async () => {
  const shop = await stocked('created tables');
  const { id } = await shop.import('acme', file('A,,axe,Z,a1,x|y', 'Z,B,bolt,,b1,x'));
  const families = await shop.api.call('GET /v1/imports/{id}/families', { id, limit: 2 });
  expect(families).toMatchObject({ items: [{ key: { sku: 'A' } }, { key: { sku: 'Z' } }], next: null });
  const history = await shop.api.call('GET /v1/catalogs/{catalog}/history', {
    catalog: 'reviews',
    supplier: 'critic',
    key: ['r2'],
  });
  expect(history.items[0]).toMatchObject({
    actor: 'a rename in products',
    fields: [{ old: 'B', new: 'Z', follows: true }],
  });
});

test('a renamed family that is set aside loses no child, and its new ones follow later renames', async () => {
  const shop = await stocked('tables with ids');
  const planned = await shop.send('acme', file('A,,axe,Z,a1,x|y', 'Z,B,bar,,b1,z'));
  expect((await shop.leaveOut(planned, 'Z')).status).toBe('reconciled');
  expect(await shop.contents()).toEqual(B_RENAMED);

  await shop.rename('Z', 'Q');
  await shop.sql(`UPDATE ${shop.schema}.products SET sku = 'Z' WHERE sku = 'A'`);
  await shop.contents();
  expect((await shop.accept()).status).toBe('reconciled');
  expect(await shop.contents()).toMatchObject({
    products: ['Q bar', 'Z axe Q'],
    images: ['Q z bar', 'Z x axe', 'Z y axe'],
  });
});

test('a rename alone cannot be left out, and a skipped family keeps the items that it names', async () => {
  const shop = await stocked('created tables', { onInvalid: 'skip' });
  const [axe, bolt] = ['A,,axe,Z,a1,x|y', 'Z,B,bolt,,b1,x'];
  const planned = await shop.send('acme', file(axe, bolt));
  await expect(shop.leaveOut(planned, 'Z')).rejects.toThrow('a rename cannot be left out');

  const before = await shop.contents();
  const twice = [bolt, 'Z,B,bar,,b2,x'];
  await shop.import('acme', file(STOCK[0]!, ...twice));
  await shop.import('acme', file(STOCK[0]!, 'B,,new bolt,,n1,z', ...twice));
  expect(await shop.contents()).toEqual(before);
  // The variant a1 has become b9, in a family that is left out.
  await shop.import('acme', file('A,,saw,,a2,x|y', 'B,,axe,,b9,x', 'B,,bar,,b1,x'));
  expect((await shop.contents()).variants).toEqual(expect.arrayContaining(before.variants));
});

test('an undo gives children back to their parent, whatever its key is by then', async () => {
  const shop = await stocked('tables with keys');
  const done = await shop.import('hourly', file('A,,axe,B,b1,x|y', 'B,,bolt,,b2,'));
  await shop.rename('B', 'Z');
  await shop.rename('A', 'B');
  expect(await shop.approve(await shop.act('undo', done.id))).toMatchObject({ status: 'reconciled' });
  expect(await shop.contents()).toMatchObject({
    variants: ['a1 B axe', 'b1 Z bolt'],
    images: ['B x axe', 'B y axe', 'Z x Ours'],
  });
});

test('an older snapshot leaves the children and the keys that a newer partial file gave', async () => {
  const shop = await openShop('created tables');
  const at = (hour: number) => ({ asOf: `2026-03-02T0${hour}:00:00Z` });
  await shop.approve(await shop.send('acme', file(...STOCK), at(0)));
  await shop.approve(await shop.send('hourly', file('A,,axe,Z,a1,x|y', 'Z,B,bolt,,b1,x'), at(6)));
  const before = await shop.contents();
  const older = await shop.send('acme', file('A,,axe,B,a2,x|z', 'B,,bar,,b2,x|z'), at(2));
  expect(await shop.approve(older)).toMatchObject({ status: 'reconciled', problems: [] });
  expect(await shop.contents()).toEqual(before);
});

test('variants that are merged as offers follow renames, and are not on offer while their product is off sale', async () => {
  const shop = await stocked('tables with ids');
  await shop.define({
    catalogs: { merged: { key: ['name'], fields: { name: { type: 'text' }, product: { type: 'text' } } } },
    feeds: {
      best: {
        catalog: 'merged',
        mode: 'snapshot',
        approval: 'auto',
        source: { catalog: 'variants' },
        guards: { maxMissing: '100%' },
      },
    },
  });
  async function merged(again = false) {
    const { importId } = await shop.api.call('POST /v1/feeds/{feed}/fetch', { feed: 'best', again });
    expect((await shop.settled({ id: importId! })).status).toBe('reconciled');
    const sql = `SELECT product FROM feedwright_${shop.tenant}.merged WHERE _active ORDER BY name`;
    return (await shop.rows<{ product: string }>(sql)).map(({ product }) => product);
  }
  expect(await merged()).toEqual(['A', 'B']);
  await shop.import('acme', file('Z,B,bolt,,b1,x'));
  expect([await merged(), await merged(true)]).toEqual([['Z'], ['Z']]);
  await shop.sql(`UPDATE ${shop.schema}.products SET on_sale = sku = 'A'`);
  expect(await merged()).toEqual(['A']);
});
