import { compileExpression, ExpressionMistake, pointAt } from '.';

const ROW = {
  cost: [{ type: 'decimal', scale: 2 }, '10.00'],
  per: [{ type: 'integer' }, '3'],
  zero: [{ type: 'integer' }, '0'],
  none: [{ type: 'decimal' }, null],
  'sale-price': [{ type: 'decimal' }, '7.5'],
  model: [{ type: 'text' }, 'ab-12'],
  size: [{ type: 'text' }, null],
  state: [{ type: 'enum', values: ['new', 'used'] }, 'new'],
  since: [{ type: 'date' }, '2027-03-04'],
  größe: [{ type: 'boolean' }, 'true'],
  $file: [{ type: 'text' }, 'prices.csv'],
};
const row = Object.values(ROW).map(([, value]) => value);
const rates = new Map([['ab-12', '0.92']]);
const vocabulary = {
  names: new Map(Object.entries(ROW).map(([name, [field]], place) => [name, { field, place }])),
  lookups: new Map([['fx', { type: 'number', get: (key) => rates.get(key) }]]),
};
const evaluate = (source) => compileExpression(source, vocabulary).evaluate(row);

test.each([
  ['1.10 * 3', '3.3'],
  ['0.1 + 0.2 = 0.3', 'true'],
  ['1 + 2 * 3 - 4 / 2 - -1', '6'],
  ['(1 + 2) * 3', '9'],
  ['cost / per * per', '10'],
  ['floor(cost / per * per)', '10'],
  ['cost / -4', '-2.5'],
  ['2 / 3', `0.${'6'.repeat(39)}7`],
  ['round(cost / per, 2)', '3.33'],
  ['round(1.005, 2)', '1.01'],
  ['round(-2.5)', '-3'],
  ['round(-0.001, 2)', '0'],
  ['concat(ceil(-1.5), floor(-1.5), ceil(1 / 3), abs(-2))', '-1-212'],
  ['ending(12.99, 0.99)', '12.99'],
  ['ending(12.991, 0.99)', '13.99'],
  ['ending(0.2, 0.99)', '0.99'],
  ['ending(12.99 / per * per, 0.99)', '12.99'],
  ['ending(20, 9.90)', '29.9'],
  ['min(cost, per, 5)', '3'],
  ["max(since, '2027-01-01')", '2027-03-04'],
  ['sale-price-1', '6.5'],
  ['cost-per', '7'],
  ["concat(model, '-', size, '/', cost)", 'ab-12-/10.00'],
  [`concat('it''s ', "3"" ", upper(model), lower('Ä'))`, `it's 3" AB-12ä`],
  ["replace(model, '-', '$&')", 'ab$&12'],
  ["replace(model, '-', '')", 'ab12'],
  [String.raw`matches(model, '^[a-z]+-\d+$')`, 'true'],
  ["state in ['used', 'new'] and per not in [1, 2]", 'true'],
  ["since >= '2027-03-04' and größe and $file = 'prices.csv'", 'true'],
  ['not per = 2 and not not true', 'true'],
  ['false and not true or true', 'true'],
  ['not (true or false)', 'false'],
  ["cost * lookup('fx', model)", '9.2'],
  ["lookup('fx', state, 1)", '1'],
  ['if(zero = 0, null, cost / zero)', null],
  ['zero != 0 and cost / zero > 1', 'false'],
])('%s is %s', (source, value) => expect(evaluate(source)).toBe(value));

test('an empty operand gives an empty result, unless the operation is about emptiness or is settled', () => {
  const empty = [
    'none + 1',
    'none / zero',
    'none > 0',
    'not none > 0',
    'none > 0 and true',
    'min(none, 1)',
    'if(none > 0, 1, 2)',
    'upper(size)',
    "size in ['S']",
    "lookup('fx', size)",
    'concat(size)',
  ];
  expect(empty.map(evaluate)).toEqual(empty.map(() => null));
  const settled = [
    'coalesce(none, 2) = 2',
    'empty(none) or none > 0',
    'none > 0 or true',
    'not (none > 0 and false)',
  ];
  expect(settled.map(evaluate)).toEqual(settled.map(() => 'true'));
});

test.each([
  ['cost / zero', 'Division by zero in cost / zero, where cost is "10.00" and zero is "0".'],
  [
    "lookup('fx', state)",
    `The lookup fx has no value for "new" in lookup('fx', state), where state is "new".`,
  ],
  ['ending(-1, 0.99)', 'A price with an ending cannot be negative in ending(-1, 0.99).'],
])('%s is a problem that shows its inputs', (source, message) => {
  expect(evaluate(source)).toMatchObject({ code: 'row.expression', message });
});

test('no expression can make a text or a number grow without bound', () => {
  const swelling = Array(12)
    .fill(0)
    .reduce((inner) => `replace(${inner}, 'a', 'aaaaaaaaaa')`, 'model');
  expect(evaluate(swelling)).toMatchObject({ message: expect.stringContaining('grows too long') });
  const power = compileExpression(Array(200).fill('cost').join(' * '), vocabulary);
  expect(power.evaluate(['7'.repeat(900)])).toMatchObject({
    message: expect.stringContaining('too many digits'),
  });
});

// The bar stands before the place that the mistake points at.
test.each([
  ['1 + |cots', 'no field or input "cots" here. The nearest is cost'],
  ['|rund(cost)', 'no function "rund" here. The nearest is round'],
  ['|constructor(1)', 'no function'],
  ['cost * |model', 'model is text, where a number is needed. Give it "type: decimal"'],
  ["if(true, 1, |'a')", 'is text, where a number is needed'],
  ["|model > 'a'", 'has no order'],
  ["state = |'neu'", 'is not one of new, used'],
  ["since > |'2027-02-30'", '2027-02-30'],
  ['cost = |null', 'empty(…)'],
  ["size != |''", 'empty(…)'],
  ['cost == |1', 'write ='],
  ['|round(cost, 1, 2)', 'round takes 1 or 2'],
  ['round(cost, |per)', 'number of places'],
  ["lookup(|'rates', model)", 'no lookup "rates"'],
  ["matches(model, |'(a')", 'pattern cannot be used'],
  ["model in |('a', 'b')", 'A list is written [a, b]'],
  ['per in [1 |000]', 'missing'],
  ['cost |per', 'missing'],
  ['cost|.length', 'missing'],
  ['cost * |1e3', 'Write a number like'],
  ["concat(model, |'x)", 'never closed'],
  ['(cost + 1|', 'Expected )'],
  ['cost *|', 'Expected expression'],
  ['true = |not true', 'parentheses'],
  ['|cost * 1,3', 'not one whole expression'],
  ['|true ? 1 : 2', ''],
  ['|', 'not one whole expression'],
])('%s is a mistake', (marked, message) => {
  const mistake = { at: marked.indexOf('|'), message: expect.stringContaining(message) };
  expect(() => evaluate(marked.replace('|', ''))).toThrow(expect.objectContaining(mistake));
});

test('a mistake is shown under its place', () => {
  expect(pointAt('1 + cots', new ExpressionMistake(4, 'Unknown'))).toBe('Unknown:\n    1 + cots\n        ^');
});
