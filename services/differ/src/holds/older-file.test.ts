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
const holdOf = (asOf: string, last, twin, mode: 'snapshot' | 'partial' = 'snapshot') =>
  olderFileHold(
    { asOf, arrivedAt: '2026-03-05T06:00:00Z' },
    mode,
    last,
    twin,
    async ({ importId }) => `${importId}.csv`,
  );

test('a first file, a newer one and one of the same moment pass', async () => {
  expect(await holdOf(WEDNESDAY, undefined, undefined)).toEqual([]);
  expect(await holdOf(WEDNESDAY, tuesday, undefined)).toEqual([]);
  expect(await holdOf('2026-03-03T06:00:00Z', tuesday, undefined)).toEqual([]);
});

test('a file from before the last applied one is held, whatever its time zone', async () => {
  expect(await holdOf('2026-03-03T07:00:00+02:00', tuesday, undefined)).toEqual([
    {
      name: 'older-file',
      message: expect.stringContaining('before the last applied file'),
      examples: ['last applied: tuesday.csv, as of 2026-03-03 06:00 UTC'],
    },
  ]);
});

test('the last file may be sent again', async () => {
  expect(await holdOf(WEDNESDAY, tuesday, tuesday)).toEqual([]);
});

test("Monday's content with Wednesday's date is held, since it would take back Tuesday's", async () => {
  expect(await holdOf(WEDNESDAY, tuesday, monday)).toMatchObject([
    {
      name: 'older-file',
      examples: [expect.stringContaining('monday.csv'), expect.stringContaining('tuesday.csv')],
    },
  ]);
});

test('a partial file may repeat an earlier one only if it was given a later time', async () => {
  expect(await holdOf(WEDNESDAY, tuesday, monday, 'partial')).toEqual([]);
  expect(await holdOf('2026-03-03T06:00:00Z', tuesday, monday, 'partial')).toHaveLength(1);
  expect(await holdOf('2026-03-05T06:00:00Z', tuesday, monday, 'partial')).toHaveLength(1);
});
