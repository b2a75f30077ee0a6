import { catalogSchema, feedSchema } from '@feedwright/contracts';
import fc from 'fast-check';
import { exportText, reportText } from './cell-to-write';
import { compareValues } from './compare-values';
import { readsAlike } from './evidence';
import { addGuard } from './formula-guard';
import { interpret } from './interpret';
import { readLiteral } from './literal';
import { compilePattern } from './pattern';
import { createRowReader } from './row-reader';

function specOf(fields, feed = {}, catalog = {}) {
  return {
    catalog: catalogSchema.parse({ key: ['sku'], fields: { sku: { type: 'text' }, ...fields }, ...catalog }),
    feed: feedSchema.parse({ catalog: 'products', mode: 'partial', ...feed }),
    basis: '',
  };
}

/** Reads a column as the validator does: once for its evidence, and again under the verdict. */
function column(field, cells, { rules = {}, file = {} } = {}) {
  const spec = specOf({ value: field }, { columns: { value: rules }, file });
  const readAll = (interpretation) => {
    const read = createRowReader(spec, ['sku', 'value'], interpretation);
    return cells.map((cell) => read(['A', cell]));
  };
  const evidence = readAll({}).map((row, index) => ({
    evidence: row.evidence,
    rows: 1,
    firstRow: index + 2,
  }));
  const verdict = interpret(spec, ['sku', 'value'], evidence);
  const rows = readAll(verdict.interpretation);
  return { ...verdict, rows, results: rows.map((row) => row.problems[0]?.code ?? row.values[1]) };
}
const one = (field, cell, options?) => column(field, [cell], options).results[0];
const number = (value, more = {}) => ({ type: 'number', value, ...more });
const [text, integer, decimal, date, timestamp] = ['text', 'integer', 'decimal', 'date', 'timestamp'].map(
  (type) => ({ type }),
);
const money = { type: 'decimal', scale: 2 };

describe('numbers', () => {
  test.each([
    ['199,90', '199.90'],
    ['1 234,56', '1234.56'],
    ['1\u00a0234,56', '1234.56'],
    ['1\u202f234\u202f567.5', '1234567.50'],
    ["1'234.50", '1234.50'],
    ['１２３４．５０', '1234.50'],
    ['1.234,5', '1234.50'],
    ['1,234,567', '1234567.00'],
    ['1,23,456.70', '123456.70'],
    ['€ 28,17', '28.17'],
    ["'€ 28,17", '28.17'],
    ['28,17 руб.', '28.17'],
    ['Fr. 12.–', '12.00'],
    ['Fr.12', '12.00'],
    ['$.50', '0.50'],
    ['12,-', '12.00'],
    ['5 EUR', '5.00'],
    ['-$5', '-5.00'],
    ['€ -5', '-5.00'],
    ['−5', '-5.00'],
    ['(5.10)', '-5.10'],
    ['5.10-', '-5.10'],
    ['.5', '0.50'],
    ['-0.00', '0.00'],
    ['007', '7.00'],
    ['1.234E+2', '123.40'],
    ['19.9000', '19.90'],
    ['123456789012345678901.25', '123456789012345678901.25'],
    [number('133.8'), '133.80'],
    [' ', null],
    ['0,125', 'cell.too_many_decimals'],
    ['1,234', 'cell.ambiguous_number'],
  ])('%j is %s', (cell, result) => expect(one(money, cell)).toBe(result));

  test.each([
    'n/a',
    '-',
    '12 kg',
    '19%%',
    '1,2,3',
    '12 34',
    '1.234.56',
    '1 234.567,8',
    '--5',
    '5-10',
    '0x10',
    '€5$',
    'NaN',
    true,
    { type: 'date', value: '2027-01-05' },
  ])('%j is not a number', (cell) => expect(one(money, cell)).toBe('cell.not_a_number'));

  test('a decimal without a scale keeps every digit but trailing zeros', () => {
    expect(column(decimal, ['7.7e-05', '1.50', '1e3', number('1.234')]).results).toEqual([
      '0.000077',
      '1.5',
      '1000',
      '1.234',
    ]);
  });

  test('integers are whole and safe', () => {
    expect(column(integer, ['12.0', '-3', '12.5', '9007199254740991', '9007199254740992']).results).toEqual([
      '12',
      '-3',
      'cell.not_an_integer',
      '9007199254740991',
      'cell.out_of_range',
    ]);
    expect(one(integer, number('1234567890123450', { inexact: true }))).toBe('cell.damaged_code');
    expect(one(integer, '1.000')).toBe('cell.ambiguous_number');
  });

  test.each([
    [true, ['2.35', '2.36', '-2.35', '10.00', '0.00']],
    ['half-even', ['2.34', '2.36', '-2.34', '10.00', '0.00']],
    ['down', ['2.34', '2.35', '-2.34', '9.99', '0.00']],
    ['up', ['2.35', '2.36', '-2.35', '10.00', '-0.01']],
  ])('round: %s', (round, results) => {
    expect(
      column(money, ['2.345', '2.355', '-2.345', '9.999', '-0.001'], { rules: { round } }).results,
    ).toEqual(results);
  });

  test('bounds are inclusive and exact', () => {
    const field = { type: 'decimal', min: 0, max: '10' };
    expect(column(field, ['0', '10', '-0.01', '10.00000000000000000001']).results).toEqual([
      '0',
      '10',
      'cell.out_of_range',
      'cell.out_of_range',
    ]);
    expect(compareValues(decimal, '9', '10')).toBe(-1);
    expect(compareValues(decimal, '1.50', '1.5')).toBe(0);
  });

  test('amounts read back as Intl writes them in any locale', () => {
    const locales = ['en-US', 'de-DE', 'fr-FR', 'de-CH', 'ru-RU', 'en-IN', 'nl-NL', 'sv-SE', 'pt-BR'];
    const formats = locales.flatMap((locale) => [
      new Intl.NumberFormat(locale, { minimumFractionDigits: 2 }),
      new Intl.NumberFormat(locale, { style: 'currency', currency: 'EUR' }),
    ]);
    fc.assert(
      fc.property(fc.constantFrom(...formats), fc.integer(), (format, cents) => {
        expect(one(money, format.format(cents / 100))).toBe((cents / 100).toFixed(2));
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});

describe('columns with two readings', () => {
  test('the rest of the column settles a number, wherever the proof stands', () => {
    expect(column(decimal, ['1,234', '2,5'])).toMatchObject({
      results: ['1.234', '2.5'],
      notes: ['value: decimal comma, as row 3 shows'],
    });
    expect(column(decimal, ['2.5', '1,234']).results).toEqual(['2.5', '1234']);
  });

  test('with no proof the problem names the setting, and the setting settles it', () => {
    expect(column(decimal, ['1,234', '7']).rows[0].problems).toMatchObject([
      {
        field: 'value',
        message: '"1,234" may be 1234 or 1.234.',
        hint: expect.stringContaining('file.decimal'),
      },
    ]);
    expect(one(decimal, '1,234', { file: { decimal: ',' } })).toBe('1.234');
    expect(column(date, ['03/04/2027']).rows[0].problems[0].hint).toContain('file.dateOrder');
    expect(one(date, '03/04/27', { file: { dateOrder: 'ymd' } })).toBe('2003-04-27');
  });

  test('the rest of the column settles a date', () => {
    expect(column(date, ['03/04/2027', '13/04/2027']).results).toEqual(['2027-04-03', '2027-04-13']);
    expect(column(date, ['03/04/27', '4/13/27']).results).toEqual(['2027-03-04', '2027-04-13']);
  });

  test('a column that contradicts itself or the setting stops the file', () => {
    expect(column(money, ['1.50', '2,50']).problems).toMatchObject([
      { code: 'column.mixed_notation', row: 3 },
    ]);
    expect(column(date, ['13/04/2027', '04/13/2027']).problems).toMatchObject([
      { code: 'column.mixed_notation' },
    ]);
    expect(column(money, ['1.50'], { file: { decimal: ',' } }).problems).toMatchObject([
      { code: 'column.contradicts_setting', field: 'value', row: 2 },
    ]);
    expect(column(money, [number('1.5')], { file: { decimal: ',' } }).problems).toEqual([]);
  });

  test('the odd currency out is a problem', () => {
    expect(column(money, ['$1', '€2', '3 EUR', '4', number('5', { currency: 'CHF' })]).results).toEqual([
      'cell.currency_differs',
      '2.00',
      '3.00',
      '4.00',
      'cell.currency_differs',
    ]);
  });

  test('evidence ignores the interpretation, and readsAlike says when results do too', () => {
    const spec = specOf({ price: decimal, day: timestamp });
    const interpretations = fc.record({
      price: fc.record(
        { decimal: fc.constantFrom('.', ','), currency: fc.constantFrom('EUR', 'USD') },
        { requiredKeys: [] },
      ),
      day: fc.record({ dateOrder: fc.constantFrom('dmy', 'mdy', 'ymd') }, { requiredKeys: [] }),
    });
    const rows = fc.tuple(
      fc.constant('A'),
      fc.constantFrom('1', '1,5', '1,234', '$1.234', '€2', 'x', ''),
      fc.constantFrom('2027-01-01', '03/04/2027', '13/04/27', '13/04/2027', '03/03/2027', ''),
    );
    let alike = 0;
    fc.assert(
      fc.property(rows, interpretations, interpretations, (cells, a, b) => {
        const [underA, underB] = [a, b].map((it) =>
          createRowReader(spec, ['sku', 'price', 'day'], it)(cells),
        );
        expect(underA.evidence).toBe(underB.evidence);
        if (!readsAlike(underA.evidence, a, b)) return;
        alike++;
        expect(underA).toEqual(underB);
      }),
      { seed: 2, numRuns: 500 },
    );
    expect(alike).toBeGreaterThan(150);
  });
});

describe('dates and times', () => {
  test.each([
    ['2028-02-29', '2028-02-29'],
    ['2027/3/4', '2027-03-04'],
    ['20270304', '2027-03-04'],
    ['04-Mar-27', '2027-03-04'],
    ['March 4th, 2027', '2027-03-04'],
    ['Montag, 8. März 2027', '2027-03-08'],
    ['1er févr. 2027', '2027-02-01'],
    ['mar. 2 mars 2027', '2027-03-02'],
    ['Mar 2, 2027', '2027-03-02'],
    ['Tue Mar 2 2027', '2027-03-02'],
    ['8 de agosto de 2027', '2027-08-08'],
    ['9 мая 2027 г.', '2027-05-09'],
    ['8 jui 2027', 'cell.not_a_date'],
    ['ab 8. März 2027', 'cell.not_a_date'],
    ['31.12.2027', '2027-12-31'],
    ['03/03/2027', '2027-03-03'],
    ['2027-03-04 00:00:00', '2027-03-04'],
    [{ type: 'date', value: '2021-01-01' }, '2021-01-01'],
    ['2027-03-04 09:30', 'cell.too_precise'],
    ['2027-02-29', 'cell.not_a_date'],
    ['0000-00-00', 'cell.not_a_date'],
    ['MAR 3', 'cell.not_a_date'],
    [number('44197'), 'cell.not_a_date'],
    [{ type: 'date', value: '255:10:10' }, 'cell.not_a_date'],
  ])('the date %j is %s', (cell, result) => expect(one(date, cell)).toBe(result));

  test.each([
    ['2027-03-04T09:30:00Z', '2027-03-04T09:30:00.000Z'],
    ['2027-03-04 09:30:00.25-05', '2027-03-04T14:30:00.250Z'],
    ['Thu, 04 Mar 2027 09:30:00 GMT', '2027-03-04T09:30:00.000Z'],
    ['2027-01-04 12:30 AM', '2027-01-03T23:30:00.000Z'],
    ['2027-07-04 9:30 pm', '2027-07-04T19:30:00.000Z'],
    ['2027-03-28 03:00', '2027-03-28T01:00:00.000Z'],
    ['2027-03-28 02:30', 'cell.ambiguous_time'],
    ['2027-10-31 02:30', 'cell.ambiguous_time'],
    ['2027-01-04 09:30 CET', '2027-01-04T08:30:00.000Z'],
    ['2027-07-04 9:30 pm PDT', '2027-07-05T04:30:00.000Z'],
    ['2027-10-31 02:30 MESZ', '2027-10-31T00:30:00.000Z'],
    ['2027-07-04 09:30 CET', 'cell.ambiguous_time'],
    ['2027-07-04 09:30 GMT+5:30', '2027-07-04T04:00:00.000Z'],
    ['4. Juli 2027 09:30 Uhr', '2027-07-04T07:30:00.000Z'],
    ['2027-03-04 25:00', 'cell.not_a_date'],
    ['2027-03-04T09:30:00.123456Z', 'cell.too_precise'],
    ['9999-12-31T23:59:59-05:00', 'cell.out_of_range'],
  ])('in Berlin the time %j is %s', (cell, result) => {
    expect(one(timestamp, cell, { file: { timeZone: 'Europe/Berlin' } })).toBe(result);
  });

  test('every month reads back as Intl writes it, in each language whose booleans are read', () => {
    for (const locale of ['en', 'nl', 'fr', 'de', 'de-AT', 'it', 'ru', 'es'])
      for (const dateStyle of ['full', 'long', undefined] as const) {
        const parts = dateStyle
          ? { dateStyle }
          : ({ day: 'numeric', month: 'short', year: 'numeric' } as const);
        const format = new Intl.DateTimeFormat(locale, { ...parts, timeZone: 'UTC' });
        const days = Array.from({ length: 12 }, (_, month) => new Date(Date.UTC(2027, month, month + 1)));
        expect(
          column(
            date,
            days.map((day) => format.format(day)),
          ).results,
        ).toEqual(days.map((day) => day.toISOString().slice(0, 10)));
      }
  });

  test.each([
    [number('46151'), "spreadsheet's date number, probably for 2026-05-09"],
    ['46151,25', "spreadsheet's date number"],
    ['1798761600', 'Unix time'],
    ['2027-03-04 10:00 IST', 'the time zone IST'],
    ['4 marca 2027', 'the word "marca"'],
    ['30 Feb 2027', 'not a date that exists'],
    ['2027-03-04 24:30', 'time of day that does not exist'],
    ['09:30', 'time with no day'],
    ['soon', 'not written as a date'],
  ])('the problem with %j names its cause', (cell, cause) => {
    expect(column(timestamp, [cell]).rows[0].problems[0].message).toContain(cause);
  });

  test("a date is the day in the feed's time zone", () => {
    const file = { timeZone: 'Europe/Berlin' };
    const cells = [
      '2027-06-30T22:00:00Z',
      '2027-07-01T00:00:00Z',
      '2027-06-30T23:15:00Z',
      '2027-07-01T00:00+09:00',
    ];
    expect(column(date, cells, { file, rules: { round: 'down' } }).results).toEqual([
      '2027-07-01',
      '2027-07-01',
      '2027-07-01',
      '2027-06-30',
    ]);
    expect(column(date, cells, { file }).results).toEqual([
      '2027-07-01',
      '2027-07-01',
      'cell.too_precise',
      'cell.too_precise',
    ]);
    expect(one(date, '2027-07-01T00:00+09:00')).toBe('2027-07-01');
  });

  test('midnight in UTC is a plain day west of it too, unless the column holds times of day', () => {
    const [file, cells] = [{ timeZone: 'America/New_York' }, ['2027-03-04T00:00:00Z']];
    expect(column(date, cells, { file }).results).toEqual(['2027-03-04']);
    expect(column(date, cells, { file, rules: { round: 'down' } }).results).toEqual(['2027-03-03']);
  });

  test('with no zone a time is UTC, and the preview says so', () => {
    expect(column(timestamp, ['2027-07-04 09:30'])).toMatchObject({
      results: ['2027-07-04T09:30:00.000Z'],
      notes: [expect.stringContaining('UTC')],
    });
  });
});

describe('text, codes and keys', () => {
  test.each([
    [' a\r\nb\rc ', 'a\nb\nc'],
    ['00123', '00123'],
    ['MAR 3', 'MAR 3'],
    ["'t Hoekje", "'t Hoekje"],
    ["'=1+1", '=1+1'],
    ["'00815", '00815'],
    ["'ZX-815", 'ZX-815'],
    ['="00815"', '00815'],
    ['=""', null],
    ['="a"&"b"', '="a"&"b"'],
    ["'68 Mustang", "'68 Mustang"],
    ["'90s", "'90s"],
    ['😀', '😀'],
    [number('277', { padded: '00277' }), '00277'],
    [number('1234567890123460000', { inexact: true }), 'cell.damaged_code'],
    ['a\0', 'cell.bad_character'],
    ['a\ud800', 'cell.bad_character'],
    [{ type: 'error', value: '#N/A' }, 'cell.error'],
    [{ type: 'error', value: '' }, 'cell.formula_without_value'],
  ])('the text %j is %j', (cell, result) => expect(one(text, cell)).toBe(result));

  test.each([
    [' e\u0301\u200b\u00a0', 'é'],
    ['12E34', '12E34'],
    ['5.51294E+12', 'cell.damaged_code'],
    ['5,51294E+12', 'cell.damaged_code'],
    [{ type: 'date', value: '2027-03-03' }, 'cell.damaged_code'],
    ['a\tb', 'cell.bad_character'],
    ['#N/A', 'cell.error'],
    ['', 'cell.required'],
    ['я'.repeat(250), 'я'.repeat(250)],
    ['я'.repeat(251), 'key.too_long'],
  ])('key %#', (cell, result) => {
    const { values, problems, keyReadable } = createRowReader(specOf({}), ['sku'], {})([cell]);
    expect(problems[0]?.code ?? values[0]).toBe(result);
    expect(keyReadable).toBe(problems.length === 0);
  });

  test('lengths count characters, and patterns must match', () => {
    const field = { type: 'text', minLength: 2, maxLength: 3, pattern: '^[^x]+$' };
    expect(column(field, ['😀😀😀', '😀', 'abcd', 'ax']).results).toEqual([
      '😀😀😀',
      'cell.too_short',
      'cell.too_long',
      'cell.pattern',
    ]);
  });

  test('a pattern that would backtrack for ages answers', () => {
    expect(compilePattern('^(a+)+$').test(`${'a'.repeat(5_000)}!`)).toBe(false);
    expect(() => compilePattern('(a)\\1')).toThrow();
  });

  test('GTINs', () => {
    const cells = ['7680687430012', '9638-5074', '036000291452', '7680687430013', '0', '7.68069E+12'];
    expect(column({ type: 'gtin' }, cells).results).toEqual([
      '7680687430012',
      '96385074',
      '036000291452',
      'cell.check_digit',
      'cell.not_a_gtin',
      'cell.damaged_code',
    ]);
  });

  test.each(['7680687430012.0', '7,680,687,430,012', '7.680.687.430.012,00'])('%s is a GTIN', (cell) => {
    expect(column({ type: 'gtin' }, [cell]).results).toEqual(['7680687430012']);
  });

  test('enums ignore case unless it tells two values apart; booleans take the usual words', () => {
    expect(column({ type: 'enum', values: ['kW', 'mW', 'MW'] }, ['KW', 'mW', 'mw']).results).toEqual([
      'kW',
      'mW',
      'cell.not_in_list',
    ]);
    expect(column({ type: 'boolean' }, ['Yes', false, number('1'), 'Нет', '2']).results).toEqual([
      'true',
      'false',
      'true',
      'false',
      'cell.not_a_boolean',
    ]);
  });
});

describe('column rules', () => {
  test('emptyValues, map and extract', () => {
    const rules = {
      emptyValues: ['n/a', '#N/A'],
      map: { many: '1.234', none: null, '': 0 },
      extract: '^(\\S+) kg$',
    };
    const cells = ['N/A', { type: 'error', value: '#N/A' }, 'many', 'many kg', 'none', '', '2,5 kg', '3 lb'];
    expect(column(decimal, cells, { rules }).results).toEqual([
      null,
      null,
      '1.234',
      '1.234',
      null,
      '0',
      '2.5',
      'cell.nothing_extracted',
    ]);
  });

  test('map and emptyValues name a cell by what it shows or by what it stores', () => {
    const rules = { map: { 1: 'one', '2.0': 'two' }, emptyValues: ['0'] };
    const cells = ['0', '1', '2', '3'].map((value) => number(value, { shown: `${value}.0` }));
    expect(column(text, cells, { rules }).results).toEqual([null, 'one', 'two', '3.0']);
  });

  test('percent reads the sign in any notation, and leaves a plain number alone', () => {
    const cells = ['12,5 %', '%8', '-3％', '(4%)', '0,2', '="6%"'];
    expect(column(decimal, cells, { rules: { percent: 'fraction' } }).results).toEqual([
      '0.125',
      '0.08',
      '-0.03',
      '-0.04',
      '0.2',
      '0.06',
    ]);
    expect(column(decimal, ['8%']).rows[0].problems[0].hint).toContain('percent: points');
  });

  test.each(['45¢', '￠45', '45 ct', '45p', '45 GBp', '45 коп.'])('%s is no price', (cell) => {
    expect(one(money, cell)).toBe('cell.minor_unit');
  });

  test('pad restores zeros, but not to a damaged code', () => {
    expect(column(text, [number('123'), '5.5E+12'], { rules: { pad: 13 } }).results).toEqual([
      '0000000000123',
      'cell.damaged_code',
    ]);
  });

  test('a constant ignores the cell and the file settings', () => {
    expect(one(decimal, 'x', { rules: { value: '1.234' }, file: { decimal: ',' } })).toBe('1.234');
  });

  test('an empty cell', () => {
    const required = { type: 'text', required: true };
    expect(one(required, '')).toBe('cell.required');
    expect(one(required, '', { rules: { onEmpty: 'keep' } })).toBeNull();
    expect(one(text, '', { rules: { onEmpty: 'reject' } })).toBe('cell.required');
  });

  test('a row reports all its problems, rules between fields included', () => {
    const spec = specOf({ price: money, sale: integer, stock: integer }, {}, { rules: ['sale <= price'] });
    const read = createRowReader(spec, ['sku', 'price', 'sale', 'stock'], {});
    expect(read(['A', '9.50', '10', 'x'])).toMatchObject({
      keyReadable: true,
      problems: [
        { code: 'cell.not_a_number', field: 'stock' },
        { code: 'row.rule', field: 'sale' },
      ],
    });
    expect(read(['A', '10', '10', '']).problems).toEqual([]);
    expect(read(['A', '', '10', '']).problems).toEqual([]);
  });
});

describe('literals and exports', () => {
  test('a typed point is a decimal point; a comma may be in doubt', () => {
    expect(readLiteral(decimal, '1.234')).toEqual({ value: '1.234' });
    expect(readLiteral(money, '19,9')).toEqual({ value: '19.90' });
    expect(readLiteral(decimal, '1,234')).toMatchObject({ problem: { code: 'cell.ambiguous_number' } });
    expect(readLiteral(text, "'=1")).toEqual({ value: "'=1" });
    expect(readLiteral(text, null)).toEqual({ value: null });
    expect(readLiteral(text, ' ', { key: true })).toMatchObject({ problem: { code: 'cell.required' } });
  });

  test("a workbook's number keeps its value as text in a report, also under a decimal comma", () => {
    const text = reportText(number('1.234'), decimal, ',');
    expect(column(decimal, [text], { file: { decimal: ',' } })).toMatchObject({
      results: ['1.234'],
      problems: [],
    });
    expect(reportText(number('1.234'), { type: 'text' }, ',')).toBe('1.234');
  });

  test.each([
    [text, '="00815"'],
    [text, "'00815"],
    [text, "''00815"],
    [text, number('815', { shown: 'ZX-00815' })],
    [decimal, number('0.01234', { percent: '1.234', shown: '1.234%' })],
    [decimal, number('45', { currency: '¢' })],
    [date, { type: 'date', value: '2026-05-09', shown: '9-May' }],
  ])('a report gives back what the file did: %j from %j', (field, cell) => {
    const options = { rules: { percent: 'points' } };
    expect(one(field, addGuard(reportText(cell, field)), options)).toBe(one(field, cell, options));
  });

  test('an exported 1.234 imports back with no setting', () => {
    const field = { type: 'decimal', scale: 3 };
    expect(one(field, exportText(field, '-1.234'))).toBe('-1.234');
  });
});
