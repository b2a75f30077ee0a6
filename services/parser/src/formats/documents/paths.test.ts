import { cellText, pathMistake } from '@feedwright/contracts';
import { readCells, readRecords, readWorkbook, refusalOf } from '@feedwright/testing/read-workbook';

const xml = (...items: string[]) => `<all>${items.map((item) => `<item>${item}</item>`).join('')}</all>`;
const json = (...items: unknown[]) => JSON.stringify(items);
const lines = (...items: unknown[]) => items.map((item) => JSON.stringify(item)).join('\n');

/** Each record's cells at these paths; undefined where the document has no such column. */
async function read(document: string, wanted: string[], records?: string) {
  const settings = { records: records ?? (document.startsWith('<') ? 'item' : '$') };
  const { headers, rows } = (await readWorkbook(document, { wanted, settings })).sheets[0]!;
  const columns = wanted.map((path) => headers!.indexOf(path));
  return rows.map(({ cells }) =>
    columns.map((column) => {
      const cell = column < 0 ? undefined : (cells[column] ?? '');
      return typeof cell === 'object' && cell.type === 'number' ? cell.value : cell;
    }),
  );
}
const one = async (document: string, path: string) => (await read(document, [path]))[0]![0];
const sheetOf = async (...file: Parameters<typeof readWorkbook>) => (await readWorkbook(...file)).sheets[0]!;

describe('markup', () => {
  const inBoth = async (content: string) => [
    await one(xml(`<v>${content}</v>`), 'v'),
    (await readCells(`<table><tr><td>${content}</table>`))[0]![0],
  ];

  test.each([
    ['A <b>very</b> sharp kni<i>fe</i>', 'A very sharp knife'],
    ['Red<br/>large', 'Red\nlarge'],
    ['<p>One</p><p>Two</p>', 'One\nTwo'],
    ['<h2>Uses</h2>\n  <ul>\n  <li>wood</li>\n  <li>steel</li></ul>', 'Uses\nwood\nsteel'],
    ['4 m<sup>2</sup>', '4 m2'],
    ['7.<sup>95</sup>', '7.95'],
    ['<b>7.95</b> <small>EUR</small>', '7.95 EUR'],
    ['<del>red</del><ins>blue</ins>', 'red blue'],
  ])('%j is plain text', async (content, text) => {
    expect(await inBoth(content)).toEqual([text, text]);
  });

  test.each([
    ['7<sup>95</sup>', '7⁹⁵'],
    ['<s>8</s> 750', '8 750'],
    ['<del>8</del><ins>7</ins>', '8 7'],
    ['<s>8</s>7', '8 7'],
    ['7<span class="cents">95</span>', '795'],
    ['Size 8<br/>100 pack', 'Size 8\n100 pack'],
  ])('%j is a text and no number', async (content, value) => {
    const cell = { type: 'unclear', onlyAsNumber: true, value };
    expect(await inBoth(content)).toMatchObject([cell, cell]);
  });

  test.each([
    [xml('<cost><net>7</net><gross>8</gross></cost>'), 'cost/net or cost/gross'],
    [xml('<cost>\n<net>7</net>\n</cost>'), 'cost/net'],
    [json({ cost: { net: 7, gross: 8 } }), 'cost.net or cost.gross'],
    [lines({ cost: [{ net: 7 }] }, { cost: 1 }), 'cost.net'],
  ])('a group of values in %j is none itself', async (document, paths) => {
    const cell = await one(document, 'cost');
    expect(cell).toMatchObject({ type: 'unclear', hint: `Say which one to read: ${paths}.` });
    expect(cell).not.toHaveProperty('onlyAsNumber');
  });

  test('a group with nothing in it is empty, and a description is listed without its tags', async () => {
    expect(await one(xml('<n>1</n><cost><net/></cost>'), 'cost')).toBe('');
    expect(await readRecords(xml('<text><p>a</p><p>b</p></text>', '<text>c</text>'))).toEqual([
      { text: 'a\nb' },
      { text: 'c' },
    ]);
  });
});

describe('selectors', () => {
  const costs = xml(
    '<cost kind="rrp">9</cost>',
    '<cost kind="net" cur="EUR">1</cost><cost kind="rrp">2</cost>',
    '<cost kind="rrp">4</cost><cost kind="net" cur="EUR">3</cost>',
  );
  const [net, rrp] = ['net', 'rrp'].map((type) => (amount: number) => ({ type, amount }));
  const costLines = lines({ costs: [rrp(9)] }, { costs: [net(1), rrp(2)] }, { costs: [rrp(4), net(3)] });

  test.each([
    [costs, 'cost[@kind=net]'],
    [costs, `cost[ @kind = 'NET' ][@cur="EUR"]`],
    [costLines, 'costs[type=net].amount'],
  ])('the order of elements does not count: %#', async (document, path) => {
    expect((await read(document, [path])).flat()).toEqual(['', '1', '3']);
  });

  test('a child selects, across repeated parents, and by a value that holds any sign', async () => {
    const feature = (name: string, value: string) => `<f><n>${name}</n><v>${value}</v></f>`;
    const document = xml(
      `<fs>${feature('Size [cm]', '4')}</fs><fs>${feature('Black and white', 'yes')}${feature("Men's/kg", '2')}<f><v>0</v></f></fs>`,
    );
    const values = ['Size [cm]', 'Black and white', "Men's/kg", "''", 'Colour'];
    const paths = values.map((value) => `fs/f[n=${value}]/v`);
    expect(await read(document, paths)).toEqual([['4', 'yes', '2', '0', undefined]]);
  });

  test.each([
    [costs, 'cost', 'cost[@kind=net] or cost[@kind=rrp]'],
    [costLines, 'costs.amount', 'costs[type=net].amount or costs[type=rrp].amount'],
  ])('a path into several kinds stops the file: %#', async (document, path, choices) => {
    expect(await refusalOf(document, { wanted: [path] })).toMatchObject({
      code: 'column.ambiguous',
      hint: `Say which one to read: ${choices}.`,
    });
  });

  test.each([
    [
      xml('<price type="net">5</price>', '<price type="rrp">9</price>'),
      'price',
      'price[@type=rrp]',
      'price/@type',
      'price[1]',
    ],
    [
      json({ prices: [{ type: 'net', amount: 5 }] }, { prices: [{ type: 'rrp', amount: 9 }] }),
      'prices.amount',
      'prices[type=rrp].amount',
      'prices.type',
      'prices[1].amount',
    ],
  ])('so do prices whose type differs between records: %#', async (document, path, choice, type, any) => {
    expect(await refusalOf(document, { wanted: [path] })).toMatchObject({
      code: 'column.ambiguous',
      hint: expect.stringContaining(`or ${choice}. ${any}`),
    });
    expect((await sheetOf(document)).headers).toContain(choice);
    expect((await read(document, [any])).flat()).toEqual(['5', '9']);
    expect((await read(document, [path, type])).flat()).toEqual(['5', 'net', '9', 'rrp']);
  });

  test('prices of one type may differ in anything else', async () => {
    const document = xml(
      '<price type="net" vat_type="full">5</price>',
      '<price type="Net" vat_type="low">9</price>',
      '<price>7</price>',
    );
    expect((await read(document, ['price'])).flat()).toEqual(['5', '9', '7']);
  });

  test('a selector that leaves a choice is a problem of that record', async () => {
    const document = xml('<c k="net" from="1">5</c><c k="net" from="10">4</c>', '<c k="net" from="1">6</c>');
    expect((await read(document, ['c[@k=net]'])).flat()).toMatchObject([
      { type: 'unclear', hint: expect.stringContaining('c[@k=net][@from=10]') },
      '6',
    ]);
  });

  test('of elements that nothing tells apart the first is read, but not as a number', async () => {
    const document = json({ images: ['a.png', 'b.png'], costs: [5, 4], same: [3, 3] });
    expect(await read(document, ['images', 'costs', 'costs[1]', 'same'])).toMatchObject([
      ['a.png', { type: 'unclear', onlyAsNumber: true, value: '5' }, '5', '3'],
    ]);
  });

  test.each([
    [costs, ['cost[@kind=rrp]', 'cost[@kind=net]', 'cost[@kind=net]/@cur']],
    [costLines, ['costs[type=rrp].amount', 'costs[type=net].amount']],
    [xml('<price type="a">1</price>', '<price type="b">1</price>'), ['price[@type=a]', 'price[@type=b]']],
    [xml('<c>1</c><c k="x]">2</c>', '<c>3</c>'), ['c[@k=""]', 'c[@k="x]"]']],
    [
      json(
        ...[1, 2].map((n) => ({
          stock: ['Bonn', 'Kiel'].map((site, count) => ({ site, count: count + n })),
        })),
      ),
      ['stock[site=Bonn].count', 'stock[site=Kiel].count'],
    ],
    [
      json(...['a', 'b'].map((n) => ({ img: [1, 2].map((m) => ({ name: n + m, w: 1 })) }))),
      ['img[1].name', 'img[1].w', 'img[2].name', 'img[2].w'],
    ],
    [json({ 'a.b': 1, a: { b: 2 }, 'w [kg]': 3 }, { 'a.b': 4 }), ['"a.b"', 'a.b', '"w [kg]"']],
  ])('each kind is listed by a path that reads it: %#', async (document, headers) => {
    const sheet = await sheetOf(document);
    expect(sheet.headers).toEqual(headers);
    const listed = sheet.rows.map(({ cells }) => headers.map((_, at) => cellText(cells[at] ?? '')));
    expect(await read(document, headers)).toEqual(listed);
  });

  test('a JSON key that looks like a path needs no quotes while nothing else fits', async () => {
    const document = json({ 'a.b': 1, size: { 'w [kg]': 2 }, 'img[0]': 3, 'km/h': 4 });
    expect(await read(document, ['a.b', 'size.w [kg]', 'img[0]', 'km/h'])).toEqual([['1', '2', '3', '4']]);
  });

  test.each([
    'c[@k!=net]',
    'c[@k==net]',
    'c[@k=net',
    'c[@k]',
    'c[@k="net]',
    'c[@k=net and @cur=EUR]',
    "c[@k='net' or @k='rrp']",
    'c[last()]',
    "c[contains(@k,'n')]",
    'c[?(@.k=="net")].v',
    'c[from>1]/v',
  ])('%s is a mistake', (path) => expect(pathMistake(path, false)).toContain('not understood'));

  test.each(['Price [EUR]', 'Price[EUR]', 'Price [qty>10]', 'Active[0=no]', 'images[0]', 'kg/m', '[x'])(
    "%s may be a table's header",
    (header) => expect(pathMistake(header, false)).toBeUndefined(),
  );

  test('position 0 is not taken for an absent column', async () => {
    expect((await refusalOf(json({ c: [1] }), { wanted: ['c[0]'] })).message).toContain('count from 1');
  });
});

describe('values outside the record', () => {
  test.each([1, 450])('are found before and after %i records', async (count) => {
    const items = '<item><n>1</n></item>'.repeat(count);
    const document = `<all><group id="g"><sku>A</sku>${items}<group><sku>B</sku>${items}</group>${items}</group>
      <group>${items}<sku>C</sku></group><group>${items}</group>
      <head><cur use="old">DEM</cur><cur use="now">EUR</cur></head></all>`;
    const paths = ['n', '../sku', '../@id', '/all/head/cur[@use=now]', '../absent'];
    const parents = [
      ['A', 'g'],
      ['B', ''],
      ['A', 'g'],
      ['C', ''],
      ['', ''],
    ];
    expect(await read(document, paths)).toEqual(
      parents.flatMap((parent) => Array(count).fill(['1', ...parent, 'EUR', undefined])),
    );
  });

  test('in JSON, and in each line of JSON Lines', async () => {
    const products = [
      { sizes: [{ n: 'S' }, { n: 'M' }], name: 'Cap' },
      { name: 'Gone', sizes: [] },
      { name: 'Hat', sizes: [{ n: 'L' }] },
    ];
    const rows = [
      ['S', 'Cap'],
      ['M', 'Cap'],
      ['L', 'Hat'],
    ];
    const filled = async (...file: Parameters<typeof read>) => (await read(...file)).filter(([n]) => n);
    expect(await filled(lines(...products), ['n', '/name'], 'sizes')).toEqual(rows);
    const document = JSON.stringify({ products, meta: { cur: 'EUR' } });
    expect(await read(document, ['n', '../name', '/meta.cur', '../../meta.cur'], 'products.sizes')).toEqual(
      rows.map((row) => [...row, 'EUR', 'EUR']),
    );
  });

  test('what the feed does not read is not kept', async () => {
    const document = `<all>${'<map><cur>x</cur></map><item><n>1</n></item>'.repeat(1000)}<cur>EUR</cur></all>`;
    const options = { wanted: ['n', '/all/cur'], limits: { columns: 4 }, settings: { records: 'item' } };
    expect((await readRecords(document, options)).at(-1)).toEqual({ n: '1', '/all/cur': 'EUR' });
  });
});

describe('records', () => {
  const map = '<ARTICLE_TO_CATALOGGROUP_MAP><ART_ID>1</ART_ID></ARTICLE_TO_CATALOGGROUP_MAP>'.repeat(2);
  const bmecat = `<BMECAT><T_NEW_CATALOG><ARTICLE><SUPPLIER_AID>1</SUPPLIER_AID></ARTICLE>${map}</T_NEW_CATALOG></BMECAT>`;

  test.each([
    ['BMECAT/T_NEW_CATALOG/ARTICLE', bmecat],
    [
      'b:BMECAT/b:T_UPDATE_PRICES/b:PRODUCT',
      '<b:BMECAT><b:T_UPDATE_PRICES><b:PRODUCT a="1"/></b:T_UPDATE_PRICES></b:BMECAT>',
    ],
    [
      'ONIXMessage/Product',
      '<ONIXMessage><Header><A b="1"/><A b="2"/></Header><Product a="1"/></ONIXMessage>',
    ],
    [
      'ONIXmessage/product',
      '<ONIXmessage><header><a b="1"/><a b="2"/></header><product a="1"/></ONIXmessage>',
    ],
    ['$.*', '{"A1":{"n":1,"tags":[{"a":1}]},"B2":{"n":2}}'],
    ['data.*', '{"at":"today","data":{"tea":{"n":1},"jam":{"n":2}}}'],
    ['data.items', '{"request":{"id":1},"data":{"id":2,"items":[{"a":1}]}}'],
  ])('are at %s', async (path, document) => {
    const { name, rows } = await sheetOf(document);
    expect(name.replace(/^\*$/, '$.*')).toBe(path);
    expect((await sheetOf(document, { settings: { records: path } })).rows).toEqual(rows);
  });

  test("a feed may read another of a standard's lists", async () => {
    expect(await readRecords(bmecat, { wanted: ['ART_ID'] })).toHaveLength(2);
  });

  test('an object keyed by code is a list, of any length', async () => {
    expect(await readRecords('{"A.1":5,"B2":0}')).toEqual([
      { 'key()': 'A.1', 'text()': '5' },
      { 'key()': 'B2', 'text()': '0' },
    ]);
    for (const length of [1, 3000]) {
      const items = Object.fromEntries(Array.from({ length }, (_, n) => [`A${n}`, { n }]));
      const records = await readRecords(JSON.stringify({ items }), { wanted: ['key()', 'n'] });
      expect(records).toEqual(Array.from({ length }, (_, n) => ({ 'key()': `A${n}`, n: `${n}` })));
    }
  });
});
