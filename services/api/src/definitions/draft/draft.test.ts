import { createRowReader } from '@feedwright/values';
import fc from 'fast-check';
import { checkDefinition } from '../check-definition';
import { parseDefinition } from '../parse-definition';
import { draftDefinition } from './draft-definition';
import { suggestEncoding } from './suggest-encoding';

function draftOf([header, ...rows], { keys, stated, fileName = 'Acme prices.csv', ...sample } = {}) {
  const cells = (row) => (typeof row === 'string' ? row.split(';') : row);
  const { yaml: text, doubts } = draftDefinition(
    {
      format: 'csv',
      headerRow: 1,
      headers: cells(header),
      records: rows.map(cells),
      whole: true,
      ignoredSheets: [],
      ...sample,
    },
    { fileName, keys, stated },
  );
  const definition = parseDefinition(text);
  expect(checkDefinition(definition)).toEqual([]);
  const catalog = definition.catalogs.products;
  const types = Object.fromEntries(Object.entries(catalog.fields).map(([name, { type }]) => [name, type]));
  return { text, doubts, catalog, types, feeds: definition.feeds, feed: Object.values(definition.feeds)[0] };
}

test('a draft has types, a key, codes as text and partial mode', () => {
  const { catalog, types, feeds } = draftOf([
    'Name;SKU;Net price;Stock;Zone;EAN;Active;Since;Seen;Series;Weight',
    'Bolt;100;12;5;007;7680687430012;yes;31.12.2026;2027-01-01 09:30;TOP10;1.5',
    'Nut;101;3;n/a;12;;no;01.02.2027;2027-01-02 10:00;TOP20;2',
  ]);
  expect(catalog.key).toEqual(['sku']);
  expect(types).toEqual({
    name: 'text',
    sku: 'text',
    net_price: 'decimal',
    stock: 'integer',
    zone: 'text',
    ean: 'gtin',
    active: 'boolean',
    since: 'date',
    seen: 'timestamp',
    series: 'text',
    weight: 'decimal',
  });
  expect(feeds['acme-prices']).toMatchObject({
    mode: 'partial',
    columns: { stock: { emptyValues: ['n/a'] } },
  });
});

test('a column with two readings stays text and names the setting, unless other columns settle it', () => {
  const alone = draftOf(['sku;weight;since', 'A;1,234;03/04/2027']);
  expect(alone.types).toMatchObject({ weight: 'text', since: 'text' });
  expect(alone.text).toMatch(/may be 1234 or 1.234.*file.decimal.\n.*file.dateOrder/);
  const helped = draftOf(['sku;weight;price', 'A;1,234;2,50']);
  expect(helped.types.weight).toBe('decimal');
  expect(helped.feed.file.decimal).toBe(',');
});

test('headings are ignored, but a product that only lacks values is not', () => {
  const products = ['sku;name;unit;price', 'A1;Bolt;kg;1', 'A2;Nut;kg;2', 'A3;Pin;kg;3', 'A4;Rod;kg;4'];
  expect(draftOf([...products, 'Small parts;;;']).feed.ignoreRows).toEqual({
    empty: ['name', 'unit', 'price'],
  });
  expect(draftOf([...products, ';Washer;;5']).feed.ignoreRows).toBeUndefined();
  expect(draftOf([...products, 'A5;;;']).feed.ignoreRows).toBeUndefined();
  expect(draftOf([...products, 'A5;;;', 'Small parts;;;']).feed.ignoreRows).toEqual({
    matching: { sku: '^Small parts$' },
  });
});

test.each([
  [['Subtotal;;9', 'Subtotal;;9', 'Grand total;;18'], { sku: '^(Subtotal|.* total)$' }],
  [['Total Bolts;;9', 'Nuts Total;;9'], { sku: '^(Total .*|.* Total)$' }],
  [[';Summe:;9'], { name: '^Summe:$' }],
  [['Article number;Product name;Net price'], { sku: '^Article number$' }],
  [[';;EUR'], { price: '^EUR$' }],
  [['GIFT;Gift card;Call', 'T9;Total;4', 'SUM-1;;'], undefined],
])('the rows %j are ignored by %j', (rows, matching) => {
  const { feed, catalog, types } = draftOf([
    'sku;name;price',
    'A1;Bolt;1',
    'A2;Nut;2',
    'A3;Pin;3',
    'A4;Rod;3',
    ...rows,
  ]);
  expect([feed.ignoreRows?.matching, catalog.key, types.price]).toEqual([matching, ['sku'], 'decimal']);
});

test('among names, a heading is told from a product that speaks of a total', () => {
  const { feed, text } = draftOf([
    'Name;Unit;Price',
    'Care;;',
    'Colgate Total;pc;2',
    'Total Wash;pc;3',
    'Soap bar;pc;Call',
  ]);
  expect(feed.ignoreRows).toEqual({ empty: ['Unit', 'Price'] });
  expect(text).toContain('Keyed by its name');
});

test('a price is a guarded decimal, whatever its header says of articles and despite a few words', () => {
  const { types, feed, text } = draftOf([
    'Article;Article price;Price unit;Advice;Discount;Stock',
    'A1;1.50;1;2.00;5;4',
    'A2;Call;1;3.10;5;sold out',
    'A3;2;1;4.20;5;3',
    'A4;2;1;4.20;5;3',
  ]);
  expect(types).toMatchObject({ article_price: 'decimal', price_unit: 'integer', stock: 'integer' });
  expect(feed.columns.article_price.emptyValues).toEqual(['Call']);
  expect(feed.guards.maxJump).toEqual({ article_price: '50%' });
  expect(draftOf(['sku;Advice;Weight', 'A;2.00;0.25']).feed.guards.maxJump).toEqual({ advice: '50%' });
  expect(text).toContain('reads "sold out" as an empty cell');
});

test('percentages are drafted as points, with a warning where plain numbers stand among them', () => {
  const shown = { type: 'number', value: '0.19', percent: '19' };
  const { feed, types, text } = draftOf([
    'sku;vat;off;blend',
    ['A', shown, '5 %', '80% wool'],
    ['B', '7%', '0.1', ''],
  ]);
  expect(types).toMatchObject({ vat: 'decimal', off: 'decimal', blend: 'text' });
  expect(Object.values(feed.columns).map(({ percent }) => percent)).toEqual([
    undefined,
    'points',
    'points',
    undefined,
  ]);
  expect(text.match(/^.*no percent sign/gm)).toEqual([expect.stringContaining('off:')]);
});

test('a price stays a decimal where a cell is mistyped or unsettled, and a comment says so', () => {
  const mistyped = draftOf(['sku;price', 'A;1.50', 'B;2.5O', 'C;3.50']);
  const unsettled = draftOf(['sku;price', 'A;1,234']);
  expect([mistyped.types.price, unsettled.types.price]).toEqual(['decimal', 'decimal']);
  expect(mistyped.text).toContain('as it stands: "2.5O" is not a number');
  expect(unsettled.text).toContain('file.decimal');
});

test.each([
  [['Article name;Stock code', 'Bolt;A1', 'Nut;A2'], ['stock_code']],
  [['No;Name;Type', '1;Bolt;B-100', '2;Nut;N-200', '3;Pin;P-300'], ['type']],
  [
    ['List id;Name;Size', '7;Bolt;S', '7;Bolt;M', '7;Nut;S'],
    ['name', 'size'],
  ],
  [['Pack;Name', '6;Bolt', '12;Nut'], ['name']],
  [['sku;name', 'A1;Bolt', 'A1;Long bolt', 'A2;Nut'], ['sku']],
  [['sku;name', 'A1;Bolt', ';Pin', 'A2;Nut'], ['sku']],
])('the key of %j is %j', (rows, key) => expect(draftOf(rows).catalog.key).toEqual(key));

test('a key may take several columns, and never an amount', () => {
  expect(draftOf(['sku;price;size', 'A;1;S', 'A;2;M', 'B;3;S']).catalog.key).toEqual(['sku', 'size']);
});

test('a file with no key says so, and drops no row unasked', () => {
  const { text, feed } = draftOf(['sku;price', 'A;1', 'A;2', ';3']);
  expect(text).toContain(
    'cannot be imported as it stands: this key is empty or unreadable in 1 row and repeats',
  );
  expect(feed).toMatchObject({ onInvalid: 'reject', onDuplicate: 'reject' });
});

test('a row that is listed twice spoils no key, and is settled only if all repeats are exact', () => {
  const rows = ['Type;Name;price', 'B-100;Bolt;1', 'N-200;Nut;2', 'B-100;Bolt;1'];
  const { text, catalog, feed } = draftOf(rows);
  expect([catalog.key, feed.onDuplicate]).toEqual([['type'], 'first']);
  expect(text).not.toContain('cannot be imported');
  expect(draftOf([...rows, 'N-200;Nut;3'], { keys: ['Type'] }).feed.onDuplicate).toBe('reject');
});

test('in ONIX a later record replaces an earlier one', () => {
  const onix = { format: 'xml', sheet: 'Product', headerRow: undefined };
  const { text, feed } = draftOf(['RecordReference;DistinctiveTitle', 'r1;Tides', 'r1;The tides'], onix);
  expect(feed.onDuplicate).toBe('last');
  expect(text).not.toContain('cannot be imported');
});

test("a spreadsheet's date numbers get a comment where the header speaks of a date", () => {
  const { text } = draftOf(['sku;Valid from;Stock;Delivery', 'A;46389;46389;3']);
  expect(text.match(/^.*date numbers/gm)).toEqual([expect.stringContaining('valid_from:')]);
});

test('a word among sizes is a value, and an empty group of a document is none', () => {
  const sizes = Array.from({ length: 20 }, (_, at) => `A${at};${30 + at}`);
  expect(draftOf(['sku;Size', ...sizes, 'B1;XL']).types.size).toBe('text');
  const json = { format: 'json', sheet: '$', headerRow: undefined };
  const { types } = draftOf(['sku;images.src;images;note', 'A1;a.jpg;;', 'A2;;;'], json);
  expect(Object.keys(types)).toEqual(['sku', 'images_src', 'note']);
});

test('--key names columns', () => {
  const rows = ['sku;Shelf Mark', 'A;1'];
  expect(draftOf(rows, { keys: ['shelf mark'] }).catalog.key).toEqual(['shelf_mark']);
  expect(() => draftOf(rows, { keys: ['shelf mrk'] })).toThrow('Did you mean "Shelf Mark"?');
});

test('doubled and unnamed columns go by their letters', () => {
  expect(draftOf(['sku;Note;note;;', 'A;x;y;z;']).feed.columns).toEqual({
    sku: { from: ['sku'] },
    note: { from: ['Note'], at: 'B' },
    note_2: { from: ['note'], at: 'C' },
    column_d: { at: 'D' },
  });
});

test('any headers, cells and file name give a valid definition that reads the rows', () => {
  const odd = [
    'null',
    '~',
    '007',
    'a: b',
    '# x',
    '[',
    "it's",
    '"',
    'constructor',
    '<<',
    '__proto__',
    '2nd',
    'я'.repeat(80),
    'İ',
    '%',
  ];
  const header = fc.oneof(
    fc.constantFrom(...odd),
    fc.string({ unit: 'grapheme' }).map((text) => text.replace(/\s+/g, ' ').trim()),
  );
  const cell = fc.constantFrom('', '1', '007', '2.5', 'x\n# y', 'n/a', '-', 'yes', '2027-01-01', {
    type: 'error',
    value: '#N/A',
  });
  fc.assert(
    fc.property(
      fc.array(fc.tuple(header, cell, cell), { maxLength: 6 }),
      fc.string({ unit: 'binary' }),
      (columns, fileName) => {
        const rows = [0, 1, 2].map((at) => [['sku', 'A1', 'A2'][at], ...columns.map((column) => column[at])]);
        const { catalog, feed } = draftOf(rows, { fileName, keys: ['sku'] });
        const fields = Object.keys(feed.columns);
        const indexes = Object.values(feed.columns).map(({ from, at }) =>
          at ? at.charCodeAt(0) - 65 : rows[0].indexOf(from[0]),
        );
        expect(indexes).not.toContain(-1);
        const read = createRowReader({ catalog, feed, basis: '' }, fields, {});
        expect(rows.slice(1).flatMap((row) => read(indexes.map((index) => row[index])).problems)).toEqual([]);
      },
    ),
    { seed: 4, numRuns: 150 },
  );
});

test('an encoding is suggested by a name that feeds accept', () => {
  const text = 'Артикул;Название\n1;Кабель питания для настольного компьютера, чёрный, длина два метра\n';
  const table = new TextDecoder('windows-1251').decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  expect(suggestEncoding(Uint8Array.from(text, (character) => table.indexOf(character)))).toBe(
    'windows-1251',
  );
  const suggested = (latin1) => suggestEncoding(Buffer.from(latin1, 'latin1'));
  expect(suggested('A;T\x81r, gro\xe1\nB;Fl\x84che')).toBe('cp850');
  expect(suggested('A;T\xfcr, gro\xdf\nB;Men\x92s Fl\xe4che')).not.toBe('cp850');
});

test('codes stay text, however the file protects or shows them', () => {
  const number = (value, shown) => ({ type: 'number', value, shown });
  const { types } = draftOf([
    'sku;Zone;Area;Rack;Weight',
    ['A', '="007"', "'012", number('9', 'Z-9'), number('2.5', '2.5 kg')],
  ]);
  expect(types).toMatchObject({ zone: 'text', area: 'text', rack: 'text', weight: 'decimal' });
});

test('a column that only says something about the price is no price', () => {
  const { feed, types } = draftOf(['SKU;Price;Price basis;Price band;Amount per pack', 'A;1.50;100;2;12']);
  expect(types).toMatchObject({ price_basis: 'integer', price_band: 'integer', amount_per_pack: 'integer' });
  expect(feed.guards.maxJump).toEqual({ price: '50%' });
});

test('a stated notation turns an unsettled amount into a guarded decimal, and leaves a count alone', () => {
  const rows = ['SKU;Level B;Stock', 'A;1,250;1,000', 'B;2,500;2,000'];
  expect(draftOf(rows).doubts.filter(({ stops }) => stops)).toHaveLength(2);
  const { types, feed, doubts } = draftOf(rows, { stated: { decimal: '.' } });
  expect(types).toEqual({ sku: 'text', level_b: 'decimal', stock: 'integer' });
  expect(feed).toMatchObject({ file: { decimal: '.' }, guards: { maxJump: { level_b: '50%' } } });
  expect(doubts.map(({ about }) => about)).toEqual(['key']);
});

test('doubts name no setting', () => {
  const { doubts } = draftOf([
    'SKU;Price;VAT;EAN',
    'A;1.50;19%;12',
    'B;on request;7%;13',
    'C;2.00;7%;14',
    'D;2.00;7%;15',
  ]);
  expect(doubts.filter(({ about }) => about === 'type').map(({ message }) => message)).toEqual([
    expect.stringMatching(/^"Price": /),
    '"VAT": 19% is stored as 19.',
    expect.stringMatching(/^"EAN": .* so nothing checks it\.$/),
  ]);
  expect(JSON.stringify(doubts)).not.toMatch(/emptyValues|percent:|type: /);
});
