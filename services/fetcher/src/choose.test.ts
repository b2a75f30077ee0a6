import { choose } from './choose';

const NOW = Date.parse('2026-06-01T12:00:00Z');
const DAY = 86_400_000;

const file = (name, ageMs, more = {}) => ({
  name,
  stamp: 'v1',
  modifiedAt: new Date(NOW - ageMs),
  mayBeGrowing: true,
  ...more,
});
const seen = (...names) => new Map(names.map((name) => [name, { stamp: 'v1' }]));

function chosen(mode, offers, more = {}) {
  const choice = choose(offers, {
    mode,
    seen: seen(),
    sightings: [],
    stableForMs: 10_000,
    nowMs: NOW,
    ...more,
  });
  return {
    ...choice,
    take: choice.take.map(({ name }) => name),
    passOver: choice.passOver.map(({ name }) => name),
  };
}

const week = [file('b', 3 * DAY), file('c', 2 * DAY), file('a', 4 * DAY)];

test('a snapshot feed takes the newest file, and never goes back to an older one', () => {
  expect(chosen('snapshot', week)).toMatchObject({ take: ['c'], passOver: ['a', 'b'] });
  expect(chosen('snapshot', week, { seen: seen('c') }).take).toEqual([]);
});

test("a snapshot that is named for a later day is taken besides today's, and only once", () => {
  const offers = [...week, file('next', 5 * DAY, { namedTime: new Date(NOW + 30 * DAY) })];
  expect(chosen('snapshot', offers)).toMatchObject({ take: ['c', 'next'], passOver: ['a', 'b'] });
  expect(chosen('snapshot', offers, { seen: seen('next') }).take).toEqual(['c']);
});

test('a partial feed takes every new file, oldest first', () => {
  expect(chosen('partial', week, { seen: seen('b') })).toMatchObject({ take: ['a', 'c'], passOver: [] });
});

test('the time in a name counts before the modification time, and numbers in names count last', () => {
  const late = file('late upload', 2 * DAY, { namedTime: new Date(NOW - 9 * DAY) });
  const offers = [file('part-10', 3 * DAY), file('part-9', 3 * DAY), late];
  expect(chosen('partial', offers).take).toEqual(['late upload', 'part-9', 'part-10']);
});

test('a fresh file is taken once it has looked the same for long enough', () => {
  const { take, sightings, unsettled } = chosen('snapshot', [...week, file('d', 0)]);
  expect({ take, unsettled }).toEqual({ take: [], unsettled: { name: 'd', settlesAtMs: NOW + 10_000 } });
  const later = { sightings, nowMs: NOW + 10_000 };
  expect(chosen('snapshot', [file('d', 0)], later).take).toEqual(['d']);
  expect(chosen('snapshot', [file('d', 0, { stamp: 'grown' })], later).take).toEqual([]);
});

test('no partial file overtakes one that is still being written', () => {
  const growing = file('growing', 0, { namedTime: new Date(NOW - 2.5 * DAY) });
  expect(chosen('partial', [...week, growing]).take).toEqual(['a', 'b']);
});
