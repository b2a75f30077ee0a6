import { compileNamePattern } from './name-pattern';

test.each([
  ['prices-*.csv', 'prices-1.csv', true],
  ['prices-*.csv', 'PRICES-1.CSV', true],
  ['prices-*.csv', 'prices-1.csv.bak', false],
  ['prices-*.csv', 'prices-1xcsv', false],
  ['list (*).csv', 'list (2).csv', true],
  ['*', 'prices.csv.filepart', false],
  ['*.xlsx', '~$prices.xlsx', false],
  ['*.csv', '.prices.csv', false],
  ['*.tmp', 'prices.tmp', true],
  ['{dd}.{MM}.{yyyy}.csv', '3.4.2026.csv', false],
  [`${'*a'.repeat(40)}b`, 'a'.repeat(200), false],
])('%s on %s: %s', (pattern, name, matches) => {
  expect(compileNamePattern(pattern).matches(name)).toBe(matches);
});

test.each([
  ['*', 'prices-2026-03-04.csv', '2026-03-03T23:00:00.000Z'],
  ['*', 'prices_20260704_0630.csv', '2026-07-04T04:30:00.000Z'],
  ['*', 'prices-2026-07-04T06-30-15Z.csv', '2026-07-04T06:30:15.000Z'],
  ['*', '20260704063015.csv', '2026-07-04T04:30:15.000Z'],
  ['*', 'prices-2026-03-04-2.csv', '2026-03-03T23:00:00.000Z'],
  ['*', 'skipped-2026-03-29_0230.csv', '2026-03-29T01:30:00.000Z'],
  ['p-{dd}.{MM}.{yyyy}*', 'P-03.04.2026.csv', '2026-04-02T22:00:00.000Z'],
  ['*', 'prices-03-04-2026.csv', undefined],
  ['*', 'prices-2026-02-30.csv', undefined],
  ['*', 'order-120260304.csv', undefined],
])('in Berlin, %s reads %s as %s', (pattern, name, time) => {
  expect(compileNamePattern(pattern, 'Europe/Berlin').timeOf(name)?.toISOString()).toBe(time);
});
