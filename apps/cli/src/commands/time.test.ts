import { parseTime } from './time';

test.each([
  ['2027-03-04', '2027-03-04'],
  ['2027-03-04T09:30Z', '2027-03-04T09:30:00Z'],
  ['2027-03-04 09:30:15.250z', '2027-03-04T09:30:15.250Z'],
  ['2027-03-04 09:30:15 +0100', '2027-03-04T09:30:15+01:00'],
  ['2027-03-04T09:30:15-05', '2027-03-04T09:30:15-05:00'],
])('%s is %s', (typed, sent) => expect(parseTime(typed)).toBe(sent));

test.each(['2027-03-04T09:30', '03/04/2027', 'yesterday'])(
  '%s has several readings, and is refused',
  (typed) => expect(() => parseTime(typed)).toThrow('with its zone'),
);
