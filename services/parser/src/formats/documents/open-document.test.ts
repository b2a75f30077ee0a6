import { readCells, readRecords, readWorkbook, refusalOf } from '@feedwright/testing/read-workbook';

const many = (count: number, item: (index: number) => string, separator = '') =>
  Array.from({ length: count }, (_, index) => item(index)).join(separator);
const recordPath = async (...file: Parameters<typeof readWorkbook>) =>
  (await readWorkbook(...file)).sheets[0]!.name;

describe('headers', () => {
  test('a Google Merchant feed', async () => {
    const feed = `<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title><item>
      <g:id>007</g:id><title><![CDATA[Nuts & bolts]]> &#x1F529;</title>
      <g:shipping><g:price>\n 4.95 EUR\n</g:price></g:shipping></item></channel></rss>`;
    expect(await readRecords(feed)).toEqual([
      { 'g:id': '007', title: 'Nuts & bolts 🔩', 'g:shipping/g:price': '4.95 EUR' },
    ]);
  });

  test('attributes, repeats and labelled values', async () => {
    const offer = `<offer id="1"><price currency="EUR">5</price><picture>a</picture><picture>b</picture>
      <param name="Capacity" unit="l">2</param><brand name="Acme"/></offer>`;
    expect(await readRecords(`<yml_catalog><shop><offers>${offer}</offers></shop></yml_catalog>`)).toEqual([
      {
        '@id': '1',
        price: '5',
        'price/@currency': 'EUR',
        picture: 'a',
        'picture[2]': 'b',
        'param[@name=Capacity]': '2',
        'param[@name=Capacity]/@unit': 'l',
        'brand/@name': 'Acme',
      },
    ]);
  });

  test('a feed may read a labelled element by position, and text that is wrapped in markup', async () => {
    const items =
      '<i><group name="Shoes">12</group><text>a <b>b</b> c</text></i><i><text><p>d</p></text></i>';
    const records = await readRecords(`<all>${items}</all>`, { wanted: ['group/@name', 'text'] });
    expect(records).toMatchObject([{ 'group/@name': 'Shoes', text: 'a b c' }, { text: 'd' }]);
  });

  test('JSON objects and arrays', async () => {
    const record = {
      sku: ' 01',
      stock: { count: 0 },
      tags: ['a', 'b'],
      sizes: [{ n: 1 }, { n: 2 }],
      on: false,
    };
    expect(await readRecords(JSON.stringify([record]))).toEqual([
      {
        sku: ' 01',
        'stock.count': '0',
        tags: 'a',
        'tags[2]': 'b',
        'sizes[1].n': '1',
        'sizes[2].n': '2',
        on: 'FALSE',
      },
    ]);
  });

  test('null and an empty array are empty cells of columns that exist', async () => {
    const { sheets } = await readWorkbook('[{"a":1,"b":null,"c":[]}]');
    expect(sheets[0]!.headers).toEqual(['a', 'b', 'c']);
  });

  test('JSON numbers keep their digits', async () => {
    const cells = await readCells('[{"a":12345678901234567890123,"b":19.90,"c":-7.7e-5,"d":0.15E3}]');
    const values = ['12345678901234567890123', '19.90', '-0.000077', '150'];
    expect(cells).toEqual([values.map((value) => ({ type: 'number', value }))]);
  });

  test('a path in the last record is found, also behind more paths than a table has columns', async () => {
    const lines = many(3000, (index) => `{"sku":${index},"p${index}":1}\n`) + '{"sku":0,"late":"x"}';
    expect((await readRecords(lines, { wanted: ['sku', 'late'] })).at(-1)).toEqual({ sku: '0', late: 'x' });
    expect((await refusalOf(lines)).message).toContain('limit: columns');
  });

  test('a key that comes twice is refused, so that neither hides the other', async () => {
    expect((await refusalOf('[{"price":1,"price":2}]', { wanted: ['price'] })).message).toContain('price');
    expect((await refusalOf('[{"price":1,"price":2}]')).message).toContain('price');
  });
});

describe('the record path', () => {
  const twoLists = '{"groups":[{"id":1,"name":"a"}],"data":{"items":[{"id":2,"price":3}]}}';

  test.each([
    ['$', '[{"a":1,"parts":[{"b":1},{"b":2}]}]'],
    ['$', '{"a":1}'],
    ['data.items', '{"page":{"n":1},"tags":["a","b"],"data":{"items":[{"a":1}]}}'],
    ['all/item', '<all><date>1</date><item a="1"/><item a="2"/></all>'],
    ['all/item', '<all><item><a>1</a><picture>1</picture><picture>2</picture></item></all>'],
    ['feed/entry', '<feed><title>a</title><entry><id>1</id></entry></feed>'],
  ])('is %s in %s', async (path, document) => {
    expect(await recordPath(document)).toBe(path);
    expect(await readRecords(document, { settings: { records: path } })).toEqual(await readRecords(document));
  });

  test('among several lists it is the one with the columns of the feed, or else must be set', async () => {
    expect(await recordPath(twoLists, { wanted: ['id', 'price'] })).toBe('data.items');
    expect(await refusalOf(twoLists, { wanted: ['id'] })).toMatchObject({
      code: 'file.record_path',
      hint: expect.stringContaining('groups or data.items'),
    });
    expect(await readRecords(twoLists, { settings: { records: '$.data.items[*]' } })).toEqual([
      { id: '2', price: '3' },
    ]);
  });

  test('a long list at the start is not mistaken for the records', async () => {
    const document = `<all>${many(30_000, (index) => `<group><id>${index}</id></group>`)}
      ${many(2, (index) => `<item><id>${index}</id><price>1</price></item>`)}</all>`;
    expect(await readRecords(document, { wanted: ['id', 'price'] })).toHaveLength(2);
    expect((await refusalOf(document)).code).toBe('file.record_path');
  });

  test('in XML its last steps are enough, and a path that matches nothing names the likely one', async () => {
    const document = '<all><group><item id="1"/></group><group><item id="2"/></group></all>';
    expect(await readRecords(document, { settings: { records: 'item' } })).toEqual([
      { '@id': '1' },
      { '@id': '2' },
    ]);
    expect((await refusalOf(document, { settings: { records: '/item' } })).hint).toContain('all/group');
  });
});

describe('encoding', () => {
  const cyrillic = (prolog: string) => Buffer.from(`${prolog}<all><i a="\xff"/></all>`, 'latin1');

  test('the declaration comes before the setting, and a byte order mark before both', async () => {
    const prolog = '<?xml version="1.0" encoding="windows-1251"?>';
    const settings = { encoding: 'windows-1252' };
    expect(await readCells(cyrillic(prolog), { settings })).toEqual([['я']]);
    expect(await readCells(cyrillic(''), { settings })).toEqual([['ÿ']]);
    expect(await readCells(`\ufeff${prolog}<all><i a="я"/></all>`, { settings })).toEqual([['я']]);
  });

  test('bad bytes stop the file and name the setting', async () => {
    expect(await refusalOf(cyrillic(''))).toMatchObject({
      code: 'file.bad_encoding',
      hint: expect.stringContaining('file.encoding'),
    });
  });
});

describe('refusals', () => {
  test.each([
    '<?xml version="1.0"?><all><i a="1"><b>2</b></i><i/></all>',
    '[{"a":1,"b":"x"},{"a":[true,2.5]}]',
    '{"items":[{"a":1},{"a":2}]}',
  ])('%s is refused wherever it is cut', async (document) => {
    for (let length = 9; length < document.length; length++) {
      expect((await refusalOf(document.slice(0, length))).code).toBe('file.malformed');
    }
  });

  test('a syntax error names its line', async () => {
    expect(await refusalOf('{"a":1}\n{"a":2}\n{"a":3,}\n{"a":4}')).toMatchObject({
      code: 'file.malformed',
      line: 3,
    });
    expect(await refusalOf('\n<all>\n<i></all>\n')).toMatchObject({ code: 'file.malformed', line: 3 });
  });

  test.each(['"text"', 'SYSTEM "secret.txt"'])(
    'an entity declared as %s is never expanded',
    async (value) => {
      const doctype = `<!DOCTYPE all SYSTEM "all.dtd" [<!ENTITY e ${value}>]>`;
      expect(await readRecords(`${doctype}<all><i><a>1</a></i></all>`)).toEqual([{ a: '1' }]);
      expect((await refusalOf(`${doctype}<all><i><a>&e;</a></i></all>`)).message).toContain(
        'undefined entity',
      );
    },
  );

  test.each([
    ['nestingDepth', '<all>'.repeat(100)],
    ['nestingDepth', '['.repeat(100)],
    ['nestingDepth', '{"a":'.repeat(100)],
    ['cellCharacters', `[{"a":"${'x'.repeat(101)}"}]`],
    ['cellCharacters', `[{"a":${'1'.repeat(101)}}]`],
    ['cellCharacters', `[{"a":"${'x'.repeat(2 ** 21)}`],
    ['cellCharacters', `<all><i>${'x'.repeat(2 ** 21)}`],
    ['columns', `[{"a":[${'1,'.repeat(300_000)}`],
    ['rows', '{"a":1}\n'.repeat(2000)],
  ])('a document past %s names that limit', async (limit, document) => {
    const { message } = await refusalOf(document, { limits: { cellCharacters: 100, rows: 10 } });
    expect(message).toContain(`limit: ${limit}`);
  });
});
