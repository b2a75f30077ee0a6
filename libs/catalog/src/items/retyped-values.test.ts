import { fieldSchema } from '@feedwright/contracts';
import { keepsValue } from './retyped-values';

test.each([
  [{ type: 'integer' }, ['7', '-7', '12.00', '0'], ['007', '1.5', '1e3', ' 7', '', '9007199254740993']],
  [
    { type: 'decimal', scale: 1, max: 1 },
    ['1.50', '12', '0.5', '1,5', '-1.234,50', '0,500'],
    ['1.55', '1,55', '1,500', '1,234.5', '12.34,5', '01,5', '01.5', '.5', 'NaN', '9'.repeat(25)],
  ],
  [{ type: 'boolean' }, ['true', 'false'], ['yes', '1', '']],
  [{ type: 'date' }, ['2027-01-03'], ['3 January 2027', '2027-02-30', '2027-01-03T10:00:00.000Z']],
  [{ type: 'enum', values: ['red'] }, ['red'], ['Red', 'blue']],
  [{ type: 'gtin' }, ['4006381333931'], ['4006381333932']],
])('%j keeps only the values that stay the same', (rules, kept, changed) => {
  const field = fieldSchema.parse(rules);
  expect([...kept, ...changed].filter((value) => keepsValue(field, value))).toEqual(kept);
});
