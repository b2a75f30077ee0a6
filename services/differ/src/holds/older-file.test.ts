import { olderFileHold } from './older-file';

const applied = (importId: string, asOf: string) => ({
  importId,
  feed: 'acme',
  asOf: new Date(asOf),
  sha256: importId,
  contentHash: importId,
  planId: '1',
  accepted: null,
});
const monday = applied('monday', '2026-03-02T06:00:00Z');
const tuesday = applied('tuesday', '2026-03-03T06:00:00Z');
const WEDNESDAY = '2026-03-04T06:00:00Z';

test('a first file, a newer one and one of the same moment pass', () => {
  expect(olderFileHold(WEDNESDAY, undefined, undefined)).toEqual([]);
  expect(olderFileHold(WEDNESDAY, tuesday, undefined)).toEqual([]);
  expect(olderFileHold('2026-03-03T06:00:00Z', tuesday, undefined)).toEqual([]);
});

test('a file from before the last applied one is held, whatever its time zone', () => {
  expect(olderFileHold('2026-03-03T07:00:00+02:00', tuesday, undefined)).toEqual([
    {
      name: 'older-file',
      message: expect.stringContaining('before the last applied file'),
      examples: ['last applied: import tuesday, as of 2026-03-03T06:00:00.000Z'],
    },
  ]);
});

test('the last file may be sent again', () => {
  expect(olderFileHold(WEDNESDAY, tuesday, tuesday)).toEqual([]);
});

test("Monday's content with Wednesday's date is held, since it would take back Tuesday's", () => {
  expect(olderFileHold(WEDNESDAY, tuesday, monday)).toMatchObject([
    {
      name: 'older-file',
      examples: [expect.stringContaining('import monday'), expect.stringContaining('import tuesday')],
    },
  ]);
});
