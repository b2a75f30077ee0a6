import { parseNumberFormat } from './number-format';
import { numericCell } from './stored-cells';

const number = (value: string, more = {}) => ({ type: 'number', value, ...more });
const date = (value: string) => ({ type: 'date', value });

test.each([
  ['133.80000000000001', 'General', number('133.8')],
  ['0.30000000000000004', '0.00', number('0.3')],
  ['19.999', '0.00', number('19.999')],
  ['-7.7000000000000001E-5', '0.00E+00', number('-0.000077')],
  ['5.51294123456E+12', 'General', number('5512941234560')],
  ['999999999999999', '0', number('999999999999999')],
  ['1234567890123450', '0', number('1234567890123450', { inexact: true })],
  ['1.23456789012345E+21', '0', number('1234567890123450000000', { inexact: true })],
  ['1E+999', 'General', { type: 'error', value: '#NUM!' }],
  ['12.0', '@', number('12')],
  ['-0', 'General', number('0')],
  ['277', '00000', number('277', { padded: '00277' })],
  ['277', '[$-407]00000;@', number('277', { padded: '00277' })],
  ['123456', '00000', number('123456')],
  ['1234', '000\\-000', number('1234', { padded: '001-234' })],
  ['1234', '#,##0', number('1234')],
  ['123456789', '"0"0', number('123456789', { padded: '0123456789' })],
  ['123456789', '\\0#', number('123456789', { padded: '0123456789' })],
  ['2.5', '00000', number('2.5')],
  ['2.5', '#,##0.00\\ [$€-407]', number('2.5', { currency: '€' })],
  ['2.5', '_("$"* #,##0.00_)', number('2.5', { currency: '$' })],
  ['2.5', '"CHF "0.00', number('2.5', { currency: 'CHF' })],
  ['2.5', '0.0 "PCS"', number('2.5')],
  ['2', '0 "days";[Red]0', number('2')],
  ['2', '0\\ \\m\\m', number('2')],
  ['2', '0.0 mm', number('2')],
  ['2', 'Standard', number('2')],
  ['44197', '[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy', date('2021-01-01')],
  ['44197', 'mmmm', date('2021-01-01')],
  ['44197.423726851855', 'dd.mm.yyyy hh:mm:ss.000', date('2021-01-01T10:10:10')],
  ['44197.999999999993', 'yyyy-mm-dd hh:mm', date('2021-01-02')],
  ['44283.104166666664', 'yyyy-mm-dd hh:mm', date('2021-03-28T02:30:00')],
  ['59', 'd/m/yy', date('1900-02-28')],
  ['60', 'd/m/yy', number('60')],
  ['61', 'd/m/yy', date('1900-03-01')],
  ['4006381333931', 'd/m/yy', number('4006381333931')],
  ['0.5', 'h:mm AM/PM', date('12:00:00')],
  ['1.5', '[h]:mm', date('36:00:00')],
])('%s in the format %s', (stored, code, cell) => {
  expect(numericCell(stored, parseNumberFormat(code))).toEqual(cell);
});
