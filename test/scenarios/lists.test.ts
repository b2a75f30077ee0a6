import { csv, useInstallation } from '@feedwright/testing/installation';

const installation = useInstallation();

const definition = (tags = {}, column = {}, catalog = {}, feed = {}) => ({
  catalogs: {
    products: {
      key: ['sku'],
      publish: ['tags'],
      fields: { sku: { type: 'text' }, tags: { type: 'list', of: 'text', owner: 'shared', ...tags } },
      ...catalog,
    },
  },
  feeds: {
    acme: { catalog: 'products', mode: 'partial', columns: { tags: { split: '|', ...column } }, ...feed },
  },
});
const file = (...rows: string[]) => csv('sku,tags', ...rows);
const cell = (text: string) => `"${text.replaceAll('"', '""')}"`;
const AWKWARD = ['a, b', 'say "hi"', 'C:\\new', 'NULL', '{x}', "'=1", 'two\nlines\tand\u0001', 'ü😀'];

async function onTable(type: string, tags = {}, column = {}) {
  const shop = await installation.shop();
  const name = `${shop.schema}.p`;
  await shop.sql(`CREATE TABLE ${name} (sku text PRIMARY KEY, tags ${type}, live boolean)`);
  await shop.define(definition(tags, column, { table: { name, supplier: 'acme', activeColumn: 'live' } }));
  return { ...shop, table: name };
}

async function exported(shop, format: string) {
  const { body } = await shop.api.download('GET /v1/catalogs/{catalog}/export', {
    catalog: 'products',
    format,
  });
  const chunks = [];
  for await (const chunk of body) chunks.push(chunk);
  return Buffer.concat(chunks);
}

test.each([
  ['a created table', () => installation.shop(definition())],
  ['jsonb', () => onTable('jsonb')],
])(
  'a list in %s has one spelling, is published as an array, and its exports import back',
  async (_, open) => {
    const shop = await open();
    const sent = file(`A,${cell(AWKWARD.join(' | '))}`, 'B,one||', 'C,', 'D,[]');
    await shop.import('acme', sent);
    const stored = { A: AWKWARD, B: ['one'], C: null, D: [] };
    expect(await shop.column('tags')).toEqual(stored);
    expect(await shop.rows(`SELECT tags FROM ${shop.table} WHERE sku = 'A'`)).toEqual([{ tags: AWKWARD }]);
    expect((await shop.events()).map(({ data }) => data.values.tags)).toEqual(Object.values(stored));
    const { items } = await shop.api.call('GET /v1/catalogs/{catalog}/items', { catalog: 'products' });
    expect(items.map(({ values }) => values.tags)).toEqual(Object.values(stored));

    for (const format of ['csv', 'xlsx', 'jsonl'])
      expect((await shop.import('acme', await exported(shop, format))).counts).toMatchObject({
        unchanged: 4,
        keptEmpty: 0,
        renamed: 0,
      });
    expect((await shop.import('acme', file('B,one|two'))).counts).toMatchObject({ changed: 1 });
  },
);

test('what plain SQL stores in an array is published, replaced and brought back by an undo', async () => {
  const shop = await installation.shop(definition({ owner: 'supplier' }));
  await shop.import('acme', file('A,x', 'B,x', 'C,x'));
  await shop.sql(`UPDATE ${shop.table} SET tags = CASE sku
    WHEN 'A' THEN ARRAY['a,"b\\', NULL, 'NULL'] WHEN 'B' THEN '{{1,2},{3,4}}' ELSE '{"y"}' END`);
  const byHand = {
    A: ['a,"b\\', null, 'NULL'],
    B: [
      ['1', '2'],
      ['3', '4'],
    ],
    C: ['y'],
  };
  const replaced = await shop.import('acme', file('A,x', 'B,x', 'C,y'));
  expect(replaced.counts).toMatchObject({ changed: 2, unchanged: 1 });
  expect((await shop.events()).slice(3, 6).map(({ data }) => data.values.tags)).toEqual(
    Object.values(byHand),
  );
  expect(await shop.approve(await shop.act('undo', replaced.id))).toMatchObject({ status: 'reconciled' });
  expect(await shop.column('tags')).toEqual(byHand);
});

test('an override is typed with commas or given as an array, and survives the next file', async () => {
  const shop = await installation.shop(definition());
  await shop.import('acme', file('A,x', 'B,x', 'C,x'));
  await shop.override('A', 'tags', 'red, blue');
  await shop.override('B', 'tags', '["a, b"]');
  await shop.override('C', 'tags', ['a, b', 'c']);
  expect((await shop.import('acme', file('A,y', 'B,y', 'C,x'))).counts).toMatchObject({ shadowed: 2 });
  expect(await shop.column('tags')).toEqual({ A: ['red', 'blue'], B: ['a, b'], C: ['a, b', 'c'] });
});

test.each([
  ['integer[]', { of: 'integer' }, '007| -3', [7, -3], '1|3000000000', 'cell.out_of_range'],
  ['text[]', { of: 'integer' }, '[9007199254740991, null]', [9007199254740991], '1|x', 'cell.not_a_number'],
  ['jsonb', { of: 'decimal', scale: 3 }, '1,5|2,25', ['1.500', '2.250'], '[[1]]', 'cell.not_a_list'],
  ['varchar(3)[]', {}, '[a]|b', ['[a]', 'b'], 'long', 'cell.too_long'],
  ['text[]', { of: 'enum', values: ['S', 'M'] }, 's|M', ['S', 'M'], '["S", "M', 'cell.not_a_list'],
  ['text[]', { required: true }, 'a', ['a'], '[]', 'cell.required'],
])('members are read as their type into %s: %j', async (type, tags, good, stored, bad, code) => {
  const shop = await onTable(type, tags);
  await shop.import('acme', file(`A,${cell(good)}`));
  expect(await shop.column('tags')).toEqual({ A: stored });
  expect((await shop.import('acme', await exported(shop, 'csv'))).counts).toMatchObject({ unchanged: 1 });
  expect((await shop.send('acme', file(`B,${cell(bad)}`))).problems).toMatchObject([
    { code, column: 'tags' },
  ]);
});

test('a cleared list is empty where its column is NOT NULL, and an empty one is nobody’s edit', async () => {
  const shop = await onTable(
    "text[] NOT NULL DEFAULT '{}'",
    {},
    { onEmpty: 'clear', emptyValues: ['-'], map: { Rot: 'red' } },
  );
  await shop.sql(`INSERT INTO ${shop.table} (sku, live) VALUES ('A', true)`);
  await shop.import('acme', file('A,Rot|-', 'B,b', 'C,-'));
  await shop.import('acme', file('B,'));
  expect(await shop.column('tags')).toEqual({ A: ['red'], B: [], C: [] });
});

test('repeated XML elements and JSON arrays are taken as they are', async () => {
  const shop = await installation.shop(definition({}, { from: ['images/image/@url', 'images.url'] }));
  const images = (...urls: string[]) =>
    `<images>${urls.map((url) => `<image url="${url}"/>`).join('')}</images>`;
  const xml = await shop.import(
    'acme',
    `<items><item><sku>A</sku>${images('1,1', '1,1', 'b|c')}</item><item><sku>B</sku>${images('only')}</item><item><sku>C</sku></item></items>`,
  );
  expect(xml.reading.ignoredColumns).toEqual([]);
  expect(await shop.column('tags')).toEqual({ A: ['1,1', '1,1', 'b', 'c'], B: ['only'], C: null });
  const json = [
    { sku: 'A', images: [] },
    { sku: 'B', images: [{ url: 'b|c' }] },
    { sku: 'C', images: [{ url: 1.5 }, {}, { url: null }, { url: 'z' }] },
    { sku: 'D', 'images.url': ['x', 'y'] },
  ];
  await shop.import('acme', JSON.stringify(json));
  expect(await shop.column('tags')).toEqual({ A: [], B: ['b|c'], C: ['1.5', 'z'], D: ['x', 'y'] });
});

test('each element that makes a record has its own list', async () => {
  const shop = await installation.shop();
  const variants = [
    { sku: 'A', tags: ['x', 'y'] },
    { sku: 'B', tags: ['z'] },
  ];
  await shop.define(definition({}, {}, {}, { each: { path: 'variants' }, file: { records: 'products' } }));
  await shop.import('acme', JSON.stringify({ products: [{ variants }] }));
  expect(await shop.column('tags')).toEqual({ A: ['x', 'y'], B: ['z'] });
});

test('expressions ask whether a list is empty, and what is in it', async () => {
  const where = "empty(tags) or 'hidden' not in tags";
  const shop = await installation.shop(definition({}, {}, { rules: ['not (sku in tags)'] }, { where }));
  const { counts } = await shop.import('acme', file('A,x|hidden', 'B,hidden gem', 'C,', 'D,[]'));
  expect(counts).toMatchObject({ ignored: 1, added: 3 });
  expect((await shop.send('acme', file('E,x|E'))).problems).toMatchObject([{ code: 'row.rule' }]);
});

test.each([
  [definition({}, {}, { key: ['tags'] }), 'A list cannot be part of a key'],
  [definition({ scale: 2 }), 'A list of text has no scale'],
  [definition({ type: 'text', of: undefined }), 'Only a list is split'],
  [definition({}, {}, { rules: ['1 in tags'] }), 'is a number, where text is needed'],
  [definition({}, {}, { rules: ["'a' in sku"] }), 'sku is text, where a list is needed'],
])('a mistake with a list is named: %#', async (wrong, message) => {
  const shop = await installation.shop();
  const refusal = await shop.define(wrong).catch((error) => error);
  expect(JSON.stringify([refusal.message, refusal])).toContain(message);
});
