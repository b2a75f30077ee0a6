import { draftDefinition } from '@feedwright/api/definitions/draft/draft-definition';
import { checkDefinition, parseDefinition } from '@feedwright/api/definitions/index';
import { feedColumns } from '@feedwright/contracts';
import { sampleFile } from '@feedwright/parser';
import { feedSpec, useReading } from '@feedwright/testing/reading';

const { pool, upload, read } = useReading();

const tag = (name: string, ...content: string[]) => `<${name}>${content.join('')}</${name.split(' ')[0]}>`;

/** Drafts a definition from the document, and imports the document with it. */
async function drafted(document: string) {
  const sample = await sampleFile(pool, { file: await upload(document), settings: {}, rows: 100 });
  const { yaml: text } = draftDefinition(sample, { fileName: 'acme' });
  const definition = parseDefinition(text);
  expect(checkDefinition(definition)).toEqual([]);
  const spec = { catalog: definition.catalogs.products, feed: definition.feeds.acme, basis: text };
  const { rows, problems } = await read(document, spec);
  expect(problems).toEqual([]);
  const fields = feedColumns(spec).map(([field]) => field);
  const items = rows.map((row) => Object.fromEntries(fields.map((field, at) => [field, row[at]])));
  return { key: spec.catalog.key, fields: spec.catalog.fields, items };
}

test.each([
  ['XML', (cell) => tag('all', tag('i', tag('sku', 'A'), tag('title', cell), tag('price', cell)))],
  ['HTML', (cell) => `<table><tr><td>sku<td>title<td>price<tr><td>A<td>${cell}<td>${cell}</table>`],
])('in %s, raised cents are a text and no price', async (_, file) => {
  const { problems } = await read(file('7<sup>95</sup>'));
  expect(problems).toMatchObject([{ code: 'cell.several_values', field: 'price' }]);
  const asText = await read(file('7<sup>95</sup>'), feedSpec({ columns: { title: 'title' } }));
  expect(asText.rows).toEqual([['A', '7⁹⁵']]);
});

test('an object in place of a value does not clear the field', async () => {
  const { problems } = await read('[{"sku":"A","title":{"en":"Tea"},"price":{"net":1,"gross":2}}]');
  expect(problems.map(({ code, message }) => [code, message])).toEqual([
    ['cell.several_values', 'title holds en, and no value of its own.'],
    ['cell.several_values', 'price holds net and gross, and no value of its own.'],
  ]);
});

test("a row that has not changed takes the next file's value from outside the record", async () => {
  const spec = feedSpec({ columns: { title: '/all/brand', price: 'price' } });
  const file = (brand) => tag('all', tag('i', tag('sku', 'A'), tag('price', '1')), tag('brand', brand));
  const { accepted } = await read(file('Acme'), spec);
  expect((await read(file('Apex'), spec, { previous: accepted })).rows).toEqual([['A', 'Apex', '1.00']]);
});

test('a list does not mix two types of price either', async () => {
  const fields = { sku: { type: 'text' }, prices: { type: 'list', of: 'decimal' } };
  const listed = (prices: string, ...types: string[]) =>
    read(
      tag(
        'all',
        ...types.map((type, at) => tag('i', tag('sku', `A${at}`), tag(`price type="${type}"`, '5'))),
      ),
      feedSpec({ columns: { prices } }, { fields }),
    );
  expect((await listed('price', 'net', 'rrp')).problems).toMatchObject([{ code: 'column.ambiguous' }]);
  expect((await listed('price', 'net', 'net')).problems).toEqual([]);
  expect((await listed('price[@type=net]', 'net', 'rrp')).problems).toEqual([]);
});

test('define refuses a selector that is not understood, also on an optional column', () => {
  const definition = parseDefinition(`
catalogs: { c: { key: [sku], fields: { sku: { type: text }, cost: { type: decimal } } } }
feeds: { f: { catalog: c, mode: partial, columns: { cost: { from: 'cost[@kind!=rrp]', optional: true } } } }`);
  expect(checkDefinition(definition)).toMatchObject([
    { path: ['feeds', 'f', 'columns', 'cost'], message: expect.stringContaining('not understood') },
  ]);
});

describe('a draft', () => {
  test('has a column for each type of a repeated element', async () => {
    const [net, rrp] = ['net', 'rrp'].map((type) => (amount) => tag(`cost kind="${type}"`, amount));
    const items = [[rrp('9.00')], [net('1.00'), rrp('2.00')], [rrp('4.00'), net('3.00')]];
    const document = tag('all', ...items.map((costs, at) => tag('i', tag('sku', `A${at}`), ...costs)));
    expect((await drafted(document)).items).toEqual([
      { sku: 'A0', cost_net: null, cost_rrp: '9.00' },
      { sku: 'A1', cost_net: '1.00', cost_rrp: '2.00' },
      { sku: 'A2', cost_net: '3.00', cost_rrp: '4.00' },
    ]);
  });

  test('takes an object keyed by code for a list, and reads a key with a dot', async () => {
    const { key, items } = await drafted('{"A1":{"w.kg":1,"w":{"kg":2}},"B2":{"w.kg":3,"w":{"kg":4}}}');
    expect(key).toEqual(['key']);
    expect(items.map(Object.values)).toEqual([
      ['A1', '1', '2'],
      ['B2', '3', '4'],
    ]);
  });

  const GTIN = '9780306406157';
  const bmecat = (item: string, id: string, gtin: string) => (n: number) =>
    tag(
      item,
      tag(id, `00${n}`),
      tag(`${item}_DETAILS`, tag('DESCRIPTION_SHORT', `Item ${n}`), tag(gtin, GTIN)),
      tag(`${item}_PRICE_DETAILS`, tag(`${item}_PRICE price_type="net_list"`, tag('PRICE_AMOUNT', '1.250'))),
    );
  const onix = (tags: string) => (n: number) => {
    const [product, reference, identifier, idType, id, title, supply, price, type, amount] = tags.split(' ');
    const nested = (path: string, content: string) =>
      path.split('/').reduceRight((inner, name) => tag(name, inner), content);
    return tag(
      product,
      tag(reference, `00${n}`),
      tag(identifier, tag(idType, '01'), tag(id, `own-${n}`)),
      tag(identifier, tag(idType, '15'), tag(id, GTIN)),
      nested(title, `Item ${n}`),
      nested(supply, tag(price, tag(type, '02'), tag(amount, '1.250'))),
    );
  };

  test.each([
    ['BMEcat 1.2', 'BMECAT/T_NEW_CATALOG', bmecat('ARTICLE', 'SUPPLIER_AID', 'EAN')],
    [
      'BMEcat 2005',
      'BMECAT/T_UPDATE_PRODUCTS',
      bmecat('PRODUCT', 'SUPPLIER_PID', 'INTERNATIONAL_PID type="gtin"'),
    ],
    [
      'ONIX 2.1',
      'ONIXMessage',
      onix(
        'Product RecordReference ProductIdentifier ProductIDType IDValue Title/TitleText SupplyDetail Price PriceTypeCode PriceAmount',
      ),
    ],
    [
      'ONIX 2.1, short',
      'ONIXmessage',
      onix('product a001 productidentifier b221 b244 title/b203 supplydetail price j148 j151'),
    ],
    [
      'ONIX 3',
      'ONIXMessage',
      onix(
        'Product RecordReference ProductIdentifier ProductIDType IDValue DescriptiveDetail/TitleDetail/TitleElement/TitleText ProductSupply/SupplyDetail Price PriceType PriceAmount',
      ),
    ],
    [
      'ONIX 3, short',
      'ONIXmessage',
      onix(
        'product a001 productidentifier b221 b244 descriptivedetail/titledetail/titleelement/b203 productsupply/supplydetail price x462 j151',
      ),
    ],
  ])('knows %s', async (_, parent, item) => {
    const other = tag('OTHER', tag('ID', '1')).repeat(3);
    const document = parent
      .split('/')
      .reduceRight((inner, name) => tag(name, inner), item(1) + item(2) + other);
    const { key, fields, items } = await drafted(document);
    expect(key).toEqual(['sku']);
    expect(fields).toMatchObject({ price: { type: 'decimal' }, gtin: { type: 'gtin' } });
    expect(items.map(({ sku, title, price }) => [sku, title, Number(price)])).toEqual([
      ['001', 'Item 1', 1.25],
      ['002', 'Item 2', 1.25],
    ]);
  });
});
