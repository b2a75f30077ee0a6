import { openAcceptedSet } from '@feedwright/accepted-set';
import { readJson } from '@feedwright/blobs';
import { feedSpec, useReading, valuesOf } from '@feedwright/testing/reading';
import fc from 'fast-check';

const { read } = useReading();
const contentOf = (lines: string[]) => `sku;title;price\n${lines.join('\n')}\n`;
const verdictOf = ({ counts, problems, ignored, rows, set }) =>
  JSON.stringify([counts, problems, ignored, rows, set?.contentHash, [...(set?.withheldIdentities ?? [])]]);

/** Each question goes to a set of its own, which has loaded nothing yet. */
async function expectChanges(today, earlier) {
  const open = () => openAcceptedSet(today.blobs, today.accepted);
  const before = new Set(earlier.rows.map(String));
  const keys = new Map<string, number>(today.rows.map(([key], index) => [key, index]));
  const named = [...earlier.rows.map(([key]) => key), ...earlier.set.withheldIdentities];

  const set = await open();
  const { differs, gone } = await set.changesSince(earlier.accepted);
  const changed = today.rows.flatMap((row, index) => (before.has(String(row)) ? [] : index));
  expect([...differs.keys()].filter((index) => differs[index])).toEqual(changed);
  expect(gone.toSorted()).toEqual(named.filter((key) => !keys.has(key)).sort());
  expect(changed.map((index) => [set.identityAt(index), set.rowNumberAt(index)])).toEqual(
    changed.map((index) => [today.rows[index][0], today.set.rowNumberAt(index)]),
  );

  const some = [...today.rows.keys()].filter((index) => index % 9 === 4).slice(0, 500);
  expect(await valuesOf(await open(), some)).toEqual(some.map((index) => today.rows[index]));
  const asked = ['K1', 'K2', 'K3', 'K4', 'nobody'];
  expect(await (await open()).indexesOf(new Set(asked))).toEqual(
    new Map(asked.flatMap((key) => (keys.has(key) ? [[key, keys.get(key)]] : []))),
  );
}

test('a few edits a day are judged as in a cold reading, and are all that differs from any earlier day', () => {
  const line = fc
    .tuple(
      fc.nat(7),
      fc.constantFrom('x', 'y', '', '"two\nlines"'),
      fc.constantFrom('1', '2', '', '99', 'free'),
    )
    .map((cells) => `K${cells.join(';')}`);
  const edit = fc.tuple(fc.nat(12), fc.nat(1), fc.array(line, { maxLength: 1 }));
  const week = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 3, maxLength: 3 });
  const policy = fc.constantFrom('reject', 'first', 'last', 'merge');
  const property = fc.asyncProperty(week, policy, async (edits, onDuplicate) => {
    const spec = feedSpec({ onInvalid: 'skip', onDuplicate, where: 'not(price = 99)' });
    const lines = Array.from({ length: 60 }, (_, index) => `K${index};x;1`);
    const days = [await read(contentOf(lines), spec)];
    for (const day of edits) {
      for (const [at, removed, added] of day) lines.splice(at, removed, ...added);
      const today = await read(contentOf(lines), spec, { previous: days.at(-1).accepted });
      expect(verdictOf(today)).toBe(verdictOf(await read(contentOf(lines), spec)));
      for (const earlier of days) await expectChanges(today, earlier);
      days.push(today);
    }
  });
  return fc.assert(property, { seed: 20270104, numRuns: 25 });
});

test('a file too long to be indexed at once is followed in step, and a row that has moved is still the same item', async () => {
  const titleOf = (index) => (index % 97 ? 'Some words that make a row longer' : '"two\nlines"');
  const lines = Array.from({ length: 70_000 }, (_, index) => `K${index};${titleOf(index)};1`);
  const monday = await read(contentOf(lines));
  for (let index = 7; index < lines.length; index += 100) lines[index] += '2';
  lines.splice(50_000, 300);
  lines.push(...lines.splice(10, 1));
  const tuesday = await read(contentOf(lines), feedSpec(), { previous: monday.accepted, like: monday.file });

  expect(String(await tuesday.blobs.read(tuesday.file))).toBe(contentOf(lines));
  expect(verdictOf(tuesday)).toBe(verdictOf(await read(contentOf(lines))));
  await expectChanges(tuesday, monday);
  const { segments } = await readJson(tuesday.blobs, tuesday.accepted);
  expect(segments.reduce((parsed, { tableRecords }) => parsed + tableRecords, 0)).toBeLessThan(750);

  lines.push('K60000;A second row for a known key;1');
  const wednesday = await read(contentOf(lines), feedSpec(), {
    previous: tuesday.accepted,
    like: tuesday.file,
  });
  expect(wednesday.places).toEqual([
    ['key.duplicate', 59_701],
    ['key.duplicate', 69_702],
  ]);
});
