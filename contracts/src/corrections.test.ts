import { CorrectedFile } from './corrections';

const cell = (row, value) => ({ kind: 'cell', row, field: 'price', value }) as const;
const alike = (from, value) => ({ kind: 'alike', field: 'price', from, value }) as const;

test.each([
  ['the later of two for one cell wins', [cell(2, '1'), cell(2, '2')], '2'],
  [
    'the later of two for all alike wins, whatever the spaces',
    [alike('free', '1'), alike(' free', '2')],
    '2',
  ],
  ['one for the cell beats a later one for all alike', [cell(2, '1'), alike('free', '2')], '1'],
  ['an emptied cell counts as corrected', [alike('free', '2'), cell(2, '')], ''],
  ['the likelier spelling wins', [alike('free', '1'), alike('gratis', '2')], '1'],
  ['any spelling will do', [alike('gratis', '2')], '2'],
  ['other rows and values do not count', [cell(3, '1'), alike('n/a', '2')], undefined],
])('of corrections, %s', (_, corrections, value) => {
  const file = new CorrectedFile(corrections);
  expect(file.valueAt(2, 'price', () => ['free ', 'gratis'])).toBe(value);
  expect(file.valueAt(2, 'title', () => ['free'])).toBeUndefined();
});

test('only the named rows are touched, unless a correction is for all alike', () => {
  const file = new CorrectedFile([cell(5, '1'), { kind: 'exclude', rows: [20], reason: 'A sample' }]);
  expect([0, 5, 10, 15, 20].filter((row) => file.touches(row, row + 5))).toEqual([5, 20]);
  expect(new CorrectedFile([alike('free', '0')]).touches(0, 5)).toBe(true);
});
