import { readFileSync } from 'node:fs';
import { readProblems } from '@feedwright/reading';
import { packagePath } from '@feedwright/runtime';
import { feedSpec, useReading } from '@feedwright/testing/reading';
import { CATALOGS, shopSpec, SHOPIFY, SHOPIFY_HEADER, tablesOf } from '@feedwright/testing/shop-reading';
import { utils, write } from 'xlsx';
import { parse } from 'yaml';

const { read } = useReading();
const shopify = (...rows: string[]) => [SHOPIFY_HEADER, ...rows].join('\n') + '\n';
const SHIRT = ['shirt,Shirt,Acme,S-1,10.00,9.00,a.jpg|b.jpg', 'shirt,,,S-2,12.50,,', 'shirt,,,,,,c.jpg'];
const CAP = ['cap,Cap,Acme,C-1,5.00,,d.jpg'];
const skipping = shopSpec({ ...SHOPIFY, onInvalid: 'skip' });
const withheld = (set) => [set, ...set.parts].map((own) => [...own.withheldIdentities].sort());

describe('one file, several catalogs', () => {
  test('a Shopify export fills products, variants, prices and images', async () => {
    const { set, reading, ignored, problems } = await read(shopify(...SHIRT, ...CAP), shopSpec(SHOPIFY));
    expect(problems).toEqual([]);
    expect(await tablesOf(set)).toEqual({
      products: ['2 shirt Shirt Acme', '5 cap Cap Acme'],
      variants: ['2 S-1 shirt', '3 S-2 shirt', '5 C-1 cap'],
      prices: ['2 S-1 1 10.00', '2 S-1 10 9.00', '3 S-2 1 12.50', '5 C-1 1 5.00'],
      images: ['2 shirt a.jpg', '2 shirt b.jpg', '4 shirt c.jpg', '5 cap d.jpg'],
    });
    expect(set.counts).toEqual({ records: 4, accepted: 2, rejected: 0, ignored: 2 });
    expect(ignored).toEqual({ 'merged with another row': 2 });
    expect(reading.ignoredColumns).toEqual([]);
    expect(reading.columns).toMatchObject({
      handle: 'Handle',
      'variants.sku': 'SKU',
      'images.url': 'Images',
    });
  });

  test("the manual's example gives what it says", async () => {
    const page = readFileSync(packagePath('docs', 'several-catalogs.md'), 'utf8');
    const [file, yaml] = [...page.matchAll(/```\w+\n(.*?)```/gs)].map(([, block]) => block);
    const { catalogs, feeds } = parse(yaml);
    const { set } = await read(file, shopSpec(feeds.acme, catalogs));
    expect([set, ...set.parts].map(({ counts }) => counts.accepted)).toEqual([1, 2, 3, 2]);
  });

  test('the content hash covers every part', async () => {
    const hashOf = async (row) => (await read(shopify(row), shopSpec(SHOPIFY))).set.contentHash;
    expect(await hashOf(CAP[0])).not.toEqual(await hashOf(CAP[0].replace('5.00', '6.00')));
  });

  test('a problem in any part rejects the file, and names its catalog, row and column', async () => {
    const { set, problems } = await read(
      shopify(...SHIRT, 'cap,Cap,Acme,C-1,5.00,cheap,'),
      shopSpec(SHOPIFY),
    );
    expect(set).toBeUndefined();
    expect(problems).toMatchObject([
      { code: 'cell.not_a_number', row: 5, line: 5, column: 'Price 10', field: 'prices.amount' },
    ]);
  });

  test('a bad price drops and withholds its product, and all that belongs to that', async () => {
    const rows = [SHIRT[0], 'shirt,,,S-2,soon,,', SHIRT[2], ...CAP];
    const { set, places } = await read(shopify(...rows), skipping);
    expect(places).toEqual([
      ['row.family', 2],
      ['cell.not_a_number', 3],
      ['row.family', 4],
    ]);
    expect(Object.values(await tablesOf(set))).toEqual([
      ['5 cap Cap Acme'],
      ['5 C-1 cap'],
      ['5 C-1 1 5.00'],
      ['5 cap d.jpg'],
    ]);
    expect(withheld(set).map(({ length }) => length)).toEqual([1, 2, 3, 3]);
    expect([set, ...set.parts].map(({ counts }) => counts.rejected)).toEqual([3, 2, 3, 3]);
  });

  test.each([
    ['has no key', 'shirt,,,,3.00,,'],
    ['is cut short', 'shirt,,'],
    ["repeats a variant's key", 'shirt,,,S-1,11.00,,'],
  ])('a row that %s withholds its family', async (_, row) => {
    const { set } = await read(shopify(...SHIRT, row, ...CAP), skipping);
    expect((await tablesOf(set)).products).toEqual(['6 cap Cap Acme']);
    expect(withheld(set)[0]).toEqual(['shirt']);
  });

  test('a variant that two products claim drops both', async () => {
    const spec = shopSpec({ ...SHOPIFY, onInvalid: 'skip' });
    const { set } = await read(shopify(...SHIRT, 'cap,Cap,Acme,S-2,12.50,,', 'hat,Hat,,H-1,1.00,,'), spec);
    expect(withheld(set)[0]).toEqual(['cap', 'shirt']);
    expect((await tablesOf(set)).variants).toEqual(['6 H-1 hat']);
  });

  test('excluding the row with the title sets the family aside, with no problem', async () => {
    const corrections = [{ kind: 'exclude', rows: [2], reason: 'later' }];
    const { set, problems, ignored } = await read(shopify(...SHIRT, ...CAP), shopSpec(SHOPIFY), {
      corrections,
    });
    expect(problems).toEqual([]);
    expect(withheld(set).slice(0, 2)).toEqual([['shirt'], ['S-1', 'S-2']]);
    expect(ignored).toMatchObject({ 'excluded: later': 1, 'variants: in the family of an excluded row': 1 });
  });

  test('a corrected cell is corrected for every part, and is not remembered', async () => {
    const file = shopify('cup,Cap,Acme,C-1,free,,d.jpg', 'hat,Hat,,H-1,1.00,,x.jpg');
    const corrections = [
      { kind: 'cell', row: 2, field: 'handle', value: 'cap' },
      { kind: 'alike', field: 'prices.amount', from: 'free', value: '0' },
      { kind: 'cell', row: 3, field: 'images.url', value: '' },
    ];
    const fixed = await read(file, skipping, { corrections });
    expect(await tablesOf(fixed.set)).toMatchObject({
      variants: ['2 C-1 cap', '3 H-1 hat'],
      prices: ['2 C-1 1 0.00', '3 H-1 1 1.00'],
      images: ['2 cap d.jpg'],
    });
    const next = await read(file, skipping, { previous: fixed.accepted });
    expect((await tablesOf(next.set)).images).toEqual(['3 hat x.jpg']);
    const one = await read(file, skipping, {
      corrections: [{ kind: 'cell', row: 2, field: 'prices.amount', value: '1' }],
    });
    expect(one.places).toEqual([['correction.unknown_field', null]]);
  });

  test.each(["brand = 'Acme'", "coalesce(brand, '') != 'Other'"])(
    'a family follows its product under %s',
    async (where) => {
      const rows = [...SHIRT, 'hat,Hat,Other,H-1,bad,,h.jpg', 'hat,,,H-2,2.00,,'];
      const { set, problems } = await read(shopify(...rows), shopSpec({ ...SHOPIFY, where }));
      expect(problems).toEqual([]);
      expect(await tablesOf(set)).toMatchObject({
        products: ['2 shirt Shirt Acme'],
        variants: ['2 S-1 shirt', '3 S-2 shirt'],
      });
      expect(withheld(set).flat()).toEqual([]);
      expect(set.parts[1].counts).toEqual({ records: 5, accepted: 3, rejected: 0, ignored: 2 });
    },
  );

  test('variations in rows of their own, as WooCommerce has them, go with their parent', async () => {
    const inputs = { kind: 'Type' };
    const spec = shopSpec({
      onInvalid: 'skip',
      inputs,
      where: "kind = 'variable' and title != 'Old'",
      columns: { handle: 'SKU', title: 'Name' },
      also: { variants: { inputs, where: "kind = 'variation'", columns: { sku: 'SKU', product: 'Parent' } } },
    });
    const rows = [
      'variable,A,Ay,',
      'variation,A-1,Ay S,A',
      'variable,B,Old,',
      'variation,B-1,Old S,B',
      'variable,C,Cee,',
      'variation,,Cee S,C',
      'variation,,Dee S,D',
    ];
    const { set } = await read(['Type,SKU,Name,Parent', ...rows].join('\n'), spec);
    expect(await tablesOf(set)).toEqual({ products: ['2 A Ay'], variants: ['3 A-1 A'] });
    expect(withheld(set)[0]).toEqual(['C', 'D']);
  });

  test('an absent source leaves a part alone only if it is optional, and wholly absent', async () => {
    const { images, prices } = SHOPIFY.also;
    const optional = (part) => ({ ...part, each: { ...part.each, optional: true } });
    const spec = shopSpec({
      ...SHOPIFY,
      also: { ...SHOPIFY.also, images: optional(images), prices: optional(prices) },
    });
    const file = 'Handle,Title,Vendor,SKU,Price,Price 10\ncap,Cap,,C-1,5.00,\n';
    const { set, reading } = await read(file, spec);
    expect(set.parts.map(({ absent }) => absent)).toEqual([false, false, true]);
    expect(reading.absentColumns).toEqual(['images']);
    expect((await read(file, shopSpec(SHOPIFY))).problems).toMatchObject([
      { code: 'column.missing', column: 'Images' },
    ]);
    expect((await read('Handle,Title,Vendor,SKU,Price\ncap,Cap,,C-1,5\n', spec)).problems).toMatchObject([
      { code: 'column.missing', column: 'Price 10' },
    ]);
  });

  test('a part fills down and reads headings, which make no record by themselves', async () => {
    const variants = {
      ...CATALOGS.variants,
      fields: { ...CATALOGS.variants.fields, colour: { type: 'text' }, group: { type: 'text' } },
    };
    const spec = shopSpec(
      {
        onDuplicate: 'merge',
        columns: { handle: { from: 'Handle', fillDown: true }, title: 'Title' },
        also: {
          variants: {
            columns: {
              sku: 'SKU',
              product: 'Handle',
              colour: { from: 'Colour', fillDown: 'Handle' },
              group: '$heading',
            },
          },
          images: { columns: { product: 'Handle', url: 'Image' } },
        },
      },
      { variants },
    );
    const rows = ['Summer wear,,,,', 'a,Ay,A1,red,', ',,A2,,1.jpg', 'a,,,,2.jpg', 'b,Bee,B1,,'];
    const { set, problems } = await read(['Handle,Title,SKU,Colour,Image', ...rows].join('\n'), spec);
    expect(problems).toEqual([]);
    expect(await tablesOf(set)).toEqual({
      products: ['3 a Ay', '6 b Bee'],
      variants: ['3 A1 a red Summer wear', '4 A2 a red Summer wear', '6 B1 b  Summer wear'],
      images: ['4 a 1.jpg', '5 a 2.jpg'],
    });
  });

  test('sheets may order the columns of a part differently, but not lack them', async () => {
    const images = { ...SHOPIFY.also.images, each: { split: 'Images', by: '|', optional: true } };
    const spec = shopSpec({
      file: { sheet: '*' },
      columns: { handle: 'Handle', title: 'Title' },
      also: { images },
    });
    const workbook = (second) => {
      const book = utils.book_new();
      utils.book_append_sheet(
        book,
        utils.aoa_to_sheet([
          ['Handle', 'Title', 'Images'],
          ['a', 'Ay', 'x|y'],
        ]),
        'One',
      );
      utils.book_append_sheet(book, utils.aoa_to_sheet(second), 'Two');
      return write(book, { type: 'buffer', bookType: 'xlsx' });
    };
    const { set } = await read(
      workbook([
        ['images', 'Title', 'Handle'],
        ['z', 'Bee', 'b'],
      ]),
      spec,
    );
    expect((await tablesOf(set)).images.map((line) => line.slice(2))).toEqual(['a x', 'a y', 'b z']);
    const lacking = await read(
      workbook([
        ['Title', 'Handle'],
        ['Bee', 'b'],
      ]),
      spec,
    );
    expect(lacking.problems).toMatchObject([
      { code: 'column.missing', message: expect.stringContaining('"Two"') },
    ]);
  });

  test('a late decimal comma settles how a part reads', async () => {
    const rows = Array.from({ length: 150 }, (_, at) => `p${at},P,,V${at},"1,250",,`);
    const spec = shopSpec(SHOPIFY, {
      prices: { ...CATALOGS.prices, fields: { ...CATALOGS.prices.fields, amount: { type: 'decimal' } } },
    });
    const { set, reading } = await read(shopify(...rows, 'z,Z,,Z,"0,5",,'), spec);
    expect((await tablesOf(set)).prices[0]).toBe('2 V0 1 1.25');
    expect(reading.notes).toEqual([expect.stringContaining('prices.amount: decimal comma')]);
  });
});

describe('each', () => {
  const sizes = (feed = {}) =>
    feedSpec({
      each: { split: 'Sizes', by: '/' },
      inputs: { model: 'Model' },
      columns: {
        sku: { compute: "concat(model, '-', $value)" },
        title: 'Title',
        price: { compute: '$index * 10' },
      },
      ...feed,
    });

  test("a split cell gives the feed's own items, without gaps and repeats", async () => {
    const { rows, ignored } = await read('Model,Title,Sizes\nA,Ay, S//M /S/\nB,Bee,\n', sizes());
    expect(rows).toEqual([
      ['A-S', 'Ay', '10.00'],
      ['A-M', 'Ay', '20.00'],
    ]);
    expect(ignored).toEqual({ 'nothing for each': 1 });
  });

  test("a cell that a row's records share is one problem, and a row is skipped whole", async () => {
    const spec = sizes({ onInvalid: 'skip', columns: { sku: '$value', price: 'Title' } });
    const { places, counts, set } = await read(
      `Model,Title,Sizes\nA,x,S/M\nB,1,L/${'X'.repeat(600)}\nC,1,XS\n`,
      spec,
    );
    expect(places).toEqual([
      ['cell.not_a_number', 2],
      ['key.too_long', 3],
    ]);
    expect(counts).toEqual({ records: 5, accepted: 1, rejected: 4, ignored: 0 });
    expect([...set.withheldIdentities]).toEqual(['S', 'M', 'L']);
  });

  test('a row has at most 10,000 records', async () => {
    const file = (count) => `Model,Title,Sizes\nA,Ay,${[...Array(count).keys()].join('/')}\n`;
    expect((await read(file(10_000), sizes())).counts.accepted).toBe(10_000);
    expect((await read(file(10_001), sizes())).problems).toMatchObject([
      { code: 'row.too_many_records', row: 2, column: 'Sizes' },
    ]);
  });

  test.each([
    ['{"items":[{"id":"a","name":"Ay","images":["x","y"]},{"id":"b","name":"Bee","images":"z|w"}]}'],
    [
      '<r><i><id>a</id><name>Ay</name><images>x</images><images>y</images></i><i><id>b</id><name>Bee</name><images>z|w</images></i></r>',
    ],
  ])('a split takes all the values that a document repeats', async (file) => {
    const images = { each: { split: 'images', by: '|' }, columns: { product: 'id', url: '$value' } };
    const { set } = await read(
      file,
      shopSpec({ columns: { handle: 'id', title: 'name' }, also: { images } }),
    );
    expect((await tablesOf(set)).images).toEqual(['1 a x', '1 a y', '2 b z', '2 b w']);
  });

  test('nested JSON gives three levels', async () => {
    const spec = shopSpec({
      columns: { handle: 'id', title: 'name' },
      also: {
        prices: {
          each: { path: 'variants.prices' },
          columns: { variant: '../sku', quantity: '$index', amount: 'net' },
        },
        variants: { each: { path: 'variants' }, columns: { sku: 'sku', product: '../id' } },
        images: { each: { path: 'images' }, columns: { product: '../id', url: '$value' } },
      },
    });
    const products = [
      {
        id: 'a',
        name: 'Ay',
        images: ['1.jpg', '2.jpg'],
        variants: [
          { sku: 'a1', prices: [{ net: 2.5 }, { net: 2 }] },
          { sku: 'a2', prices: [{ net: 1.125e2 }] },
        ],
      },
      { id: 'b', name: 'Bee', images: null, variants: [] },
    ];
    const { set, problems } = await read(JSON.stringify({ products }), spec);
    expect(problems).toEqual([]);
    expect(await tablesOf(set)).toEqual({
      products: ['1 a Ay', '2 b Bee'],
      variants: ['1 a1 a', '1 a2 a'],
      prices: ['1 a1 1 2.50', '1 a1 2 2.00', '1 a2 1 112.50'],
      images: ['1 a 1.jpg', '1 a 2.jpg'],
    });
  });

  test('nested XML takes selectors, and a path that starts in the wrong place says so', async () => {
    const mime = (kind, file) => `<MIME><PURPOSE>${kind}</PURPOSE><SOURCE>${file}</SOURCE></MIME>`;
    const article = (id, ...mimes) =>
      `<ARTICLE><AID>${id}</AID><NAME>N</NAME><MIME_INFO>${mimes.join('')}</MIME_INFO></ARTICLE>`;
    const file = `<CAT>${article('a', mime('normal', '1.jpg'), mime('sheet', 'x.pdf'), mime('normal', '2.jpg'))}${article('b')}</CAT>`;
    const spec = (product) =>
      shopSpec({
        columns: { handle: 'AID', title: 'NAME' },
        also: {
          images: { each: { path: 'MIME_INFO/MIME[PURPOSE=normal]' }, columns: { product, url: 'SOURCE' } },
        },
      });
    expect((await tablesOf((await read(file, spec('../../AID'))).set)).images).toEqual([
      '1 a 1.jpg',
      '1 a 2.jpg',
    ]);
    expect((await read(file, spec('AID'))).problems).toMatchObject([
      { code: 'column.missing', field: 'images.product', hint: expect.stringContaining('../') },
    ]);
  });
});

describe('onDuplicate: merge', () => {
  const fields = {
    sku: { type: 'text' },
    title: { type: 'text', required: true },
    price: { type: 'integer' },
    sale: { type: 'integer' },
  };
  const spec = (onInvalid = 'skip') =>
    feedSpec({ onDuplicate: 'merge', onInvalid }, { fields, rules: ['sale <= price'] });
  const file = (...rows) => ['sku,title,price,sale', ...rows].join('\n') + '\n';

  test('an empty cell yields to a filled one, wherever the rows stand', async () => {
    const merged = await read(file('A,,,', 'A,,5,', 'B,Bee,1,', 'A,Ay,5,', 'B,Bee,1,', 'A,,,4'), spec());
    expect(merged.rows).toEqual([
      ['A', 'Ay', '5', '4'],
      ['B', 'Bee', '1', null],
    ]);
    expect(merged.set.contentHash).toBe((await read(file('B,Bee,1,', 'A,Ay,5,4'), spec())).set.contentHash);
  });

  test('two values, a lacking value and a broken rule are problems of the merged item', async () => {
    const { problems, rows, set, blobs, report } = await read(
      file('A,Ay,5,', 'A,,6,', 'B,,1,', 'B,,,', 'C,Cee,1,', 'C,,,2', 'D,Dee,,'),
      spec(),
    );
    expect(problems.filter(({ code }) => code !== 'row.family')).toMatchObject([
      {
        code: 'key.conflict',
        row: 3,
        column: 'price',
        message: 'The item "A" has the price "5" in row 2, but "6" in row 3.',
      },
      { code: 'cell.required', row: 4, column: 'title' },
      { code: 'row.rule', row: 6 },
    ]);
    expect(
      (await readProblems(blobs, report, { limit: 9, code: 'row.family' })).problems.map(({ row }) => row),
    ).toEqual([2, 5, 7]);
    expect(rows).toEqual([['D', 'Dee', null, null]]);
    expect([...set.withheldIdentities]).toEqual(['A', 'B', 'C']);
  });

  test('excluding one of two rows that disagree settles it', async () => {
    const corrections = [{ kind: 'exclude', rows: [3], reason: 'typo' }];
    expect((await read(file('A,Ay,5,', 'A,,6,'), spec('reject'), { corrections })).rows).toEqual([
      ['A', 'Ay', '5', null],
    ]);
  });
});
