import { feedSpec, useReading } from '@feedwright/testing/reading';
import * as XLSX from 'xlsx';

const { read } = useReading();
const text = { type: 'text' };
const FIELDS = { sku: text, title: text, price: { type: 'decimal', scale: 2 }, group: text };
const spec = (columns, feed = {}) =>
  feedSpec(
    { onInvalid: 'skip', ...feed, columns: { title: 'Title', price: 'Price', ...columns } },
    { fields: FIELDS },
  );
const csv = (...lines) => `${lines.join('\n')}\n`;

function workbook(sheets, hidden = []) {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), name);
  book.Workbook = { Sheets: book.SheetNames.map((name) => ({ Hidden: Number(hidden.includes(name)) })) };
  return XLSX.write(book, { type: 'buffer', bookType: 'xlsx' });
}

describe('many sheets', () => {
  const HEADER = ['SKU', 'Title', 'Price'];
  const SHEETS = {
    Cover: [['Price'], ['Valid from', 'May']],
    Bosch: [HEADER, ['B1', 'Drill', 10], ['B2', 'Saw', 20]],
    Makita: [['Makita 2027'], [], ['Price', 'Note', 'sku', 'Title'], [30, 'new', 'M1', 'Grinder']],
  };
  const brands = (sheet, columns = {}) => spec({ group: '$sheet', ...columns }, { file: { sheet } });
  const ALL = brands('*');

  test('are one import, whatever their header row and order of columns', async () => {
    const { rows, reading } = await read(workbook({ ...SHEETS, Old: [HEADER, ['Z', 'x', 1]] }, ['Old']), ALL);
    expect(rows).toEqual([
      ['B1', 'Drill', '10.00', 'Bosch'],
      ['B2', 'Saw', '20.00', 'Bosch'],
      ['M1', 'Grinder', '30.00', 'Makita'],
    ]);
    expect(reading).toMatchObject({
      sheets: [{ name: 'Bosch' }, { name: 'Makita' }],
      ignoredSheets: ['Cover', 'Old'],
      ignoredColumns: ['Note'],
      columns: { group: '$sheet' },
    });
  });

  test.each([
    ['ma*', ['M1']],
    ['B?sch', ['B1', 'B2']],
    [
      ['makita', 'Bosch'],
      ['B1', 'B2', 'M1'],
    ],
    [['*', '!Bosch'], ['M1']],
    ['Makita', ['M1']],
  ])('are chosen by %j', async (sheet, keys) => {
    expect((await read(workbook(SHEETS), brands(sheet))).rows.map(([sku]) => sku)).toEqual(keys);
  });

  test.each([
    [['Bosch', 'Hilti'], 'sheet.not_found'],
    ['Hil*', 'sheet.not_found'],
    [['Bosch', 'Cover'], 'column.missing'],
  ])('stop the file under %j', async (sheet, code) => {
    const { rows, problems } = await read(workbook(SHEETS), brands(sheet));
    expect([rows, problems[0].code]).toEqual([undefined, code]);
  });

  test('stop the file if one has only some of the columns', async () => {
    const content = workbook({ ...SHEETS, Hilti: [[], ['SKU', 'Title', 'Prices'], ['H1', 'x', 1]] });
    expect((await read(content, ALL)).problems).toMatchObject([
      { code: 'column.missing', row: 2, message: expect.stringMatching(/^Sheet "Hilti": .*"Prices"/) },
    ]);
  });

  test('stop the file if one was read last time, and now has no column, is empty or is hidden', async () => {
    const { accepted: previous } = await read(workbook(SHEETS), ALL);
    const renamed = workbook({
      ...SHEETS,
      Makita: [
        ['Nr', 'Name', 'Preis'],
        ['M1', 'Grinder', 30],
      ],
    });
    expect((await read(renamed, ALL)).rows).toHaveLength(2);
    const changedFeed = brands('*', { title: ['Title', 'Titel'] });
    for (const content of [renamed, workbook({ ...SHEETS, Makita: [] }), workbook(SHEETS, ['Makita'])]) {
      const { rows, problems } = await read(content, changedFeed, { previous });
      expect([rows, problems[0].message]).toEqual([undefined, expect.stringContaining('"Makita"')]);
    }
    expect((await read(renamed, brands(['*', '!Makita']), { previous })).rows).toHaveLength(2);
    const { reading } = await read(workbook({ Bosch: SHEETS.Bosch }), ALL, { previous });
    expect(reading.notes).toEqual(['The last file\'s sheet "Makita" is not in this one']);
  });

  test('may lack an optional column, unless that would clear it', async () => {
    const content = workbook({
      A: [
        ['SKU', 'Price'],
        ['A1', 1],
      ],
      B: [HEADER, ['B1', 'x', 2]],
    });
    const title = { from: 'Title', optional: true };
    const { rows, reading } = await read(content, brands('*', { title }));
    expect(rows).toEqual([
      ['A1', null, '1.00', 'A'],
      ['B1', 'x', '2.00', 'B'],
    ]);
    expect(reading.notes).toEqual(['The sheet "A" has no column for title']);
    const clearing = await read(content, brands('*', { title: { ...title, onEmpty: 'clear' } }));
    expect(clearing.places).toEqual([['column.missing', null]]);
  });

  test('take a correction on the sheet that it names, and only with one', async () => {
    const content = workbook({ A: [HEADER, ['A1', 'x', 1]], B: [HEADER, ['B1', 'y', 2]] });
    const fix = { kind: 'cell', row: 2, field: 'price', value: '9' };
    const prices = (await read(content, ALL, { corrections: [{ ...fix, sheet: 'b' }] })).rows.map(
      (row) => row[2],
    );
    expect(prices).toEqual(['1.00', '9.00']);
    for (const wrong of [fix, { ...fix, sheet: 'A', row: 4 }, { ...fix, sheet: 'C' }])
      expect((await read(content, ALL, { corrections: [wrong] })).places).toEqual([
        ['correction.unknown_row', null],
      ]);
  });

  test('pass on no heading and no value to the next', async () => {
    const content = workbook({
      A: [HEADER, ['Tools'], ['A1', 'Drill', 1], ['A2', '', 2]],
      B: [
        ['Price', 'Title', 'SKU'],
        [3, '', 'B1'],
        [4, 'Saw', 'B2'],
        ['Price', 'Title', 'SKU'],
        [5, '', 'B3'],
      ],
    });
    const columns = {
      title: { from: 'Title', fillDown: true },
      group: { compute: "concat($sheet, '/', $heading)" },
    };
    expect(
      (await read(content, brands('*', columns))).rows.map(([, title, , group]) => [title, group]),
    ).toEqual([
      ['Drill', 'A/Tools'],
      ['Drill', 'A/Tools'],
      [null, 'B/'],
      ['Saw', 'B/'],
      ['Saw', 'B/'],
    ]);
  });

  test('are missed in a text file', async () => {
    expect((await read(csv('SKU,Title,Price', 'A,x,1'), ALL)).places).toEqual([['column.missing', null]]);
  });
});

describe('$heading', () => {
  const HEADED = spec({ group: '$heading' });
  const groups = ({ rows }) => rows.map(([sku, , , group]) => `${sku} ${group}`);

  test('is the last row above with text in one cell, in any column and at any length', async () => {
    const found = await read(
      csv(
        'Acme list',
        'Nr,SKU,Title,Price',
        ',A1,x,1',
        'Tools',
        ',A2,x,1',
        '',
        ',,Garden ,',
        ',1003,y,',
        '7,Bath,,',
        ',A4,x,1',
      ),
      HEADED,
    );
    expect(groups(found)).toEqual(['A1 null', 'A2 Tools', '1003 Garden', 'A4 Bath']);
    expect([found.ignored, found.counts.records]).toEqual([{ heading: 3 }, 7]);
  });

  test('may stand above each repeat of the header', async () => {
    const content = csv('Tools', 'SKU,Title,Price', 'A1,x,1', 'Garden', 'SKU,Title,Price', 'A2,x,1');
    expect(groups(await read(content, HEADED))).toEqual(['A1 Tools', 'A2 Garden']);
  });

  test('is not a remark that is ignored or excluded, and can be corrected', async () => {
    const content = csv('SKU,Title,Price', 'Tolls', 'A1,x,1', 'continued', 'A2,x,1', 'Call us', 'A3,x,1');
    const corrections = [
      { kind: 'cell', row: 2, field: 'group', value: 'Tools' },
      { kind: 'exclude', rows: [6], reason: 'a remark' },
    ];
    const feed = spec({ group: '$heading' }, { ignoreRows: { matching: { SKU: '^continued$' } } });
    expect(groups(await read(content, feed, { corrections }))).toEqual(['A1 Tools', 'A2 Tools', 'A3 Tools']);
  });

  test('leaves the checks of a row, its line and its encoding as they are', async () => {
    const content = 'SKU§Title§Price\r\nGröße\r\nA1§"two\r\nlines"§1\r\nA2§x\r\nA3§x§1§5\r\nA4§ä§free\r\nA5';
    const file = { encoding: 'windows-1252', delimiter: '§' };
    const { rows, problems } = await read(
      Buffer.from(content, 'latin1'),
      spec({ group: '$heading' }, { file }),
    );
    expect(rows).toEqual([['A1', 'two\nlines', '1.00', 'Größe']]);
    expect(problems.map(({ code, row, line }) => [code, row, line])).toEqual([
      ['row.short', 4, 5],
      ['row.extra_cells', 5, 6],
      ['cell.not_a_number', 6, 7],
      ['row.short', 7, 8],
    ]);
    const unclosed = await read(csv('SKU,Title,Price', 'Tools', 'A1,x,1', 'A2,"x,1'), HEADED);
    expect(unclosed.places).toEqual([['file.unclosed_quote', 4]]);
  });
});

describe('fillDown', () => {
  const VARIANTS = {
    columns: { sku: { compute: "concat(model, '-', size)" }, title: { from: 'Title', fillDown: 'Model' } },
    inputs: { model: { from: 'Model', fillDown: true, required: true }, size: 'Size' },
  };
  const variants = (feed = {}, columns = {}) =>
    spec({ ...VARIANTS.columns, ...columns }, { inputs: VARIANTS.inputs, ...feed });
  const titles = ({ rows }) => rows.map(([sku, title]) => `${sku} ${title}`);
  const file = (...lines) => csv('Model,Size,Title,Price', ...lines);

  test("gives no product another's title, and passes no heading", async () => {
    const content = file(
      'T1,S,Shirt,1',
      ',M,,2',
      'T1,L,,3',
      ',XL,,',
      'T2,S,,4',
      ',M,,5',
      'T3,S,Cap,1',
      'Shoes,,,',
      ',M,,6',
    );
    const found = await read(content, variants({}, { group: '$heading' }));
    expect(titles(found)).toEqual([
      'T1-S Shirt',
      'T1-M Shirt',
      'T1-L Shirt',
      'T1-XL Shirt',
      'T2-S null',
      'T2-M null',
      'T3-S Cap',
    ]);
    expect(found.places).toEqual([['cell.required', 10]]);
  });

  test('takes from a row that is rejected, excluded, ignored or filtered, and never from the one before it', async () => {
    const content = file(
      'T0,S,Hat,1',
      'T1,S,Shirt,free',
      ',M,,2',
      'T2,S,Cap,1',
      ',M,,2',
      'T3,,Sock,',
      ',M,,2',
      'T4,XS,Belt,1',
      ',M,,2',
    );
    const feed = variants({ ignoreRows: { empty: ['Size', 'Price'] }, where: "size != 'XS'" });
    const corrections = [{ kind: 'exclude', rows: [5], reason: 'sold out' }];
    expect(titles(await read(content, feed, { corrections }))).toEqual([
      'T0-S Hat',
      'T1-M Shirt',
      'T2-M Cap',
      'T3-M Sock',
      'T4-M Belt',
    ]);
  });

  test('passes a correction on', async () => {
    const corrections = [
      { kind: 'cell', row: 2, field: 'title', value: 'Shirt' },
      { kind: 'alike', field: 'model', from: 'Tl', value: 'T1' },
    ];
    const found = await read(file('Tl,S,Shrit,1', ',M,,2', 'T1,L,,3'), variants(), { corrections });
    expect(titles(found)).toEqual(['T1-S Shirt', 'T1-M Shirt', 'T1-L Shirt']);
  });

  test('takes nothing from a row whose cells have slipped', async () => {
    const found = await read(
      file('T0,S,Hat,1', 'T1,S,Shirt, red,1', ',M,,2', 'T1,L,,3', 'T2,S,,1', ',M,,1'),
      variants(),
    );
    expect(titles(found)).toEqual(['T0-S Hat', 'T2-S null', 'T2-M null']);
    expect([...new Set(found.places.map(String))]).toEqual([
      'row.extra_cells,3',
      'cell.unknown_above,4',
      'cell.unknown_above,5',
    ]);
  });

  test('still finds the rows that a stray quote swallows', async () => {
    const { set } = await read(file('T1,S,Shirt,1', ',M,"Long,2', ',L,,3', ',XL,30",4'), variants());
    expect(set.rowThatMayHide('T1-L')).toBe(3);
  });

  test('works on the records of a document', async () => {
    const records = [
      { sku: 'A', Title: 'x', Price: 1 },
      { sku: 'B', Price: 2 },
    ];
    const found = await read(JSON.stringify(records), spec({ title: { from: 'Title', fillDown: true } }));
    expect(titles(found)).toEqual(['A x', 'B x']);
  });
});
