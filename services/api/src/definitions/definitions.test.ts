import { checkDefinition } from './check-definition';
import { definitionJsonSchema } from './json-schema';
import { refuseMistakes } from './mistakes';
import { parseDefinition } from './parse-definition';

function mistakesIn(text, stored = { catalogs: {}, feeds: {} }) {
  try {
    const { catalogs, feeds, subscribers } = parseDefinition(text);
    const whole = {
      catalogs: { ...stored.catalogs, ...catalogs },
      feeds: { ...stored.feeds, ...feeds },
      subscribers,
    };
    refuseMistakes(checkDefinition(whole), text);
    return [];
  } catch (error) {
    if (error.code !== 'definition.invalid') throw error;
    return error.message.split(/\n {2}(?! )/).slice(1);
  }
}

const definition = ({ field = 'type: text', catalog = 'publish: [price]', feed = 'approval: manual' }) => `
catalogs:
  products:
    key: [sku]
    fields:
      sku: { type: text }
      price: { type: decimal, scale: 2, min: 0, required: true }
      notes: { type: text, owner: shop }
      extra: { ${field} }
    ${catalog}
feeds:
  acme:
    catalog: products
    mode: snapshot
    ${feed}
`;

test('a definition means the text as typed', () => {
  const text = definition({
    field: 'type: enum, required: True, values: [00123, 1.10, no, True, 1e3, NULL, 12345678901234567890]',
    feed: `supplier: 007
    batchRows: 500
    columns: { extra: { from: 2027.10, pad: 5, map: { 01: 1.10, 1: no, null: 00123, n/a: null } } }`,
  });
  const { catalogs, feeds } = parseDefinition(text);
  expect(catalogs.products.fields.extra).toMatchObject({
    required: true,
    values: ['00123', '1.10', 'no', 'True', '1e3', 'NULL', '12345678901234567890'],
  });
  expect(feeds.acme).toMatchObject({ supplier: '007', batchRows: 500 });
  expect(feeds.acme.columns.extra).toEqual({
    from: ['2027.10'],
    pad: 5,
    map: { '01': '1.10', 1: 'no', null: '00123', 'n/a': null },
  });
  expect(mistakesIn(text)).toEqual([]);
});

test('JSON, a byte order mark, CRLF and merge keys read alike', () => {
  const plain = parseDefinition(definition({}));
  expect(parseDefinition(JSON.stringify({ $schema: 'x.json', ...plain }, null, '\t'))).toEqual(plain);
  expect(parseDefinition(`\ufeff${definition({}).replaceAll('\n', '\r\n')}`)).toEqual(plain);
  const { feeds } = parseDefinition(
    'feeds:\n  a: &a { catalog: p, mode: partial, batchRows: 5 }\n  b: { <<: *a }',
  );
  expect(feeds.b).toEqual(feeds.a);
});

test('every mistake is listed with its line', () => {
  const text = `catalogs:
  products:
    key: sku
    fields:
      sku: { type: txt }
      title: { type: text, maxlength: 5, scale: 2, required: yes }
      2nd: { type: text }
      size: {}
feeds:
  acme:
    catalog: products
    columns:
      sku: { form: Article, round: nearest }
      title:
    batchRows: 0
    guards: { maxMissing: 10 }
feed: {}`;
  expect(mistakesIn(text)).toEqual([
    'line 3: catalogs.products.key: Expected a list such as [a, b], but found "sku".',
    'line 5: catalogs.products.fields.sku.type: "txt" is not allowed. Did you mean "text"?',
    'line 6: catalogs.products.fields.title.required: Expected true or false, but found "yes".',
    'line 6: catalogs.products.fields.title.maxlength: Unknown key "maxlength". Did you mean "maxLength"?',
    'line 6: catalogs.products.fields.title.scale: "scale" does not apply to the type text.',
    'line 7: catalogs.products.fields.2nd: Use letters, digits, "_" and "-", starting with a letter.',
    expect.stringMatching(/^line 8: .*size.type: This key is required. Write one of text, integer/),
    'line 10: feeds.acme.mode: This key is required. Write one of snapshot, partial.',
    expect.stringMatching(
      /^line 13: feeds.acme.columns.sku.round: "nearest" is not allowed. Choose from half-up/,
    ),
    'line 13: feeds.acme.columns.sku.form: Unknown key "form". Did you mean "from"?',
    expect.stringMatching(/^line 14: feeds.acme.columns.title: Expected text, or a list.*found nothing/),
    'line 15: feeds.acme.batchRows: Must be at least 1.',
    'line 16: feeds.acme.guards.maxMissing: Write a percentage, such as 10%.',
    'line 17: feed: Unknown key "feed". Did you mean "feeds"?',
  ]);
});

test.each([
  ['', /line 1: Expected "catalogs:"/],
  ['feeds: {}\nfeeds: {}', /line 2: Map keys must be unique/],
  ['feeds:\n  a: "\\d"', /line 2: .*single quotes/],
  ['feeds: {}\n---\ncatalogs: {}', /line 2: .*one document/],
  ['feeds: *nothing', /alias/],
  ['feeds: &loop { a: *loop }', /feeds.a.a: Unknown key/],
])('broken text %j is refused', (text, message) => expect(mistakesIn(text).join()).toMatch(message));

test.each([
  [{ field: "type: text, pattern: '(?=a)'" }, /line 9: .*pattern: .*not supported/],
  [{ field: "type: text, pattern: '['", feed: 'missing: { set: { extra: a } }' }, /line 9: .*pattern/],
  [{ field: 'type: text, minLength: 3, maxLength: 2' }, /above maxLength/],
  [{ field: 'type: text, caseInsensitive: true' }, /Only a key/],
  [{ field: 'type: text, column: other' }, /existing table/],
  [{ field: 'type: integer, min: 10, max: 9' }, /above max/],
  [
    { field: 'type: date, max: soon', feed: 'columns: { extra: { value: 2027-01-01 } }' },
    /max: "soon" is not written as a date/,
  ],
  [{ field: 'type: enum, values: [a, a]' }, /listed twice/],
  [{ field: 'type: enum, values: [a, ""]' }, /No cell/],
  [{ field: 'type: reference, to: constructor' }, /no catalog "constructor"/],
  [{ catalog: 'publish: [prise]' }, /line 10: .*Did you mean "price"/],
  [
    { catalog: 'publishing: switch', field: 'type: reference, to: { table: t, match: m }' },
    /lookup table, as extra does/,
  ],
  [
    { catalog: 'publishing: switch\n    table: { name: t, supplier: acme, activeColumn: a }' },
    /Only a table that Feedwright creates/,
  ],
  [{ catalog: 'rules: [extra < price]' }, /price is a number, where text is needed/],
  [{ catalog: 'rules: [cost < price]' }, /no field or input "cost"/],
  [{ catalog: 'table: { name: t, activeColumn: a }' }, /either supplierColumn/],
  [{ catalog: 'table: { name: t, activeColumn: a, supplier: b }' }, /only the items of "b"/],
  [
    { catalog: 'table: { name: t, activeColumn: a, supplierColumn: extra }' },
    /already used by supplierColumn/,
  ],
  [{ catalog: 'table: { name: t, supplier: acme }' }, /line 14: .*needs missing.set/],
  [{ feed: 'columns: { notes: Notes }' }, /line 15: .*belongs to the shop/],
  [{ feed: 'columns: { price: { onEmpty: clear } }' }, /cannot be cleared/],
  [{ feed: 'columns: { price: { value: -1 } }' }, /below the minimum/],
  [{ feed: 'columns: { price: { value: 1, from: P } }' }, /from has no effect/],
  [{ feed: 'columns: { price: { map: { free: gratis } } }' }, /map.free: "gratis" is not a number/],
  [{ feed: 'columns: { price: { pad: 3 } }' }, /Only codes/],
  [{ feed: 'columns: { extra: { round: true } }' }, /can be rounded/],
  [{ feed: "columns: { extra: { extract: '(' } }" }, /extract/],
  [{ feed: 'columns: { sku: { optional: true } }' }, /must have the key/],
  [{ feed: 'missing: { set: { price: null } }' }, /must have a value/],
  [{ feed: 'missing: { set: { sku: a } }' }, /key cannot be set/],
  [{ feed: 'guards: { maxJump: { extra: 5% } }' }, /Only numbers/],
  [{ feed: 'guards: { maxJump: { price: never } }' }, /a percentage, such as 50%, or off/],
  [{ feed: 'file: { encoding: ansi }' }, /not a known encoding/],
  [{ feed: 'file: { timeZone: Berlin }' }, /not a known time zone/],
  [{ feed: "file: { delimiter: '\\t' }" }, /double quotes/],
  [{ feed: "ignoreRows: { matching: { A: '*' } }" }, /matching.A/],
])('%j breaks one rule', (parts, message) => {
  expect(mistakesIn(definition(parts))).toEqual([expect.stringMatching(message)]);
});

test('keys exist, belong to the supplier, and have one field where they are referred to', () => {
  const text = `catalogs:
  a:
    key: [id, size]
    fields: { id: { type: text, owner: shared }, parent: { type: reference, to: a } }`;
  expect(mistakesIn(text)).toEqual([
    expect.stringMatching(/line 3: .*no field "size"/),
    expect.stringMatching(/line 4: .*belongs to the supplier/),
    expect.stringMatching(/line 4: .*several fields/),
  ]);
});

test("a subscriber's catalog and fields exist", () => {
  const subscribers = `subscribers:
  search: { catalog: products, kafka: {}, fields: [price, prize] }
  shop: { catalog: product, kafka: {} }`;
  expect(mistakesIn(definition({}) + subscribers)).toEqual([
    expect.stringMatching(/line 17: .*no field "prize"/),
    expect.stringMatching(/line 18: .*no catalog "product"/),
  ]);
});

test('new parts are checked together with stored ones, which have no line', () => {
  const stored = parseDefinition(definition({ feed: 'columns: { extra: Extra }' }));
  expect(
    mistakesIn('feeds:\n  second: { catalog: products, supplier: acme, mode: snapshot }', stored),
  ).toEqual([expect.stringMatching(/^line 2: feeds.second.mode: acme is already the snapshot feed/)]);
  expect(
    mistakesIn('feeds: {}\ncatalogs:\n  products: { key: [sku], fields: { sku: { type: text } } }', stored),
  ).toEqual([expect.stringMatching(/^feeds.acme.columns.extra: There is no field "extra"/)]);
});

test('the JSON Schema asks only for what has no default', () => {
  expect(definitionJsonSchema().properties.feeds.additionalProperties).toMatchObject({
    required: ['catalog', 'mode'],
    additionalProperties: false,
  });
});

test('neither a parent nor its child can be switched', () => {
  const text = `
catalogs:
  kits: { key: [sku], publishing: switch, fields: { sku: { type: text } } }
  pieces: { key: [kit], publishing: switch, belongsTo: kit, fields: { kit: { type: reference, to: kits } } }
`;
  expect(mistakesIn(text)).toEqual([
    expect.stringMatching(/kits.publishing: .*parent or children/),
    expect.stringMatching(/pieces.publishing: .*parent or children/),
  ]);
});
