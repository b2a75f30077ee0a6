import fc from 'fast-check';
import { DIGEST, KEY_HASH, KEY_START, RECORD_WORDS, RecordTable } from '../store/record-table';
import { compareTables } from './compare-tables';

type Item = { key: number; value: number };

/** Keys have three digits, and their hashes collide often. */
function tableOf(items: Item[]) {
  const words = new Int32Array(items.length * RECORD_WORDS);
  for (const [index, { key, value }] of items.entries()) {
    const record = words.subarray(index * RECORD_WORDS);
    [record[DIGEST], record[DIGEST + 1], record[KEY_HASH], record[KEY_START]] = [
      key,
      value,
      key % 97,
      index * 4,
    ];
  }
  return new RecordTable(words, Buffer.from(items.map(({ key }) => `${key}\n`).join('')), [], []);
}

test('in any order, exactly the new and changed records differ, and exactly the dropped keys are gone', () => {
  const item = fc.record({ key: fc.integer({ min: 100, max: 999 }), value: fc.nat(1) });
  const items = fc.uniqueArray(item, { selector: ({ key }) => key, maxLength: 700, size: 'max' });
  const property = fc.property(items, items, fc.boolean(), (now, earlier, sorted) => {
    if (sorted) for (const list of [now, earlier]) list.sort((a, b) => a.key - b.key);
    const { differs, gone } = compareTables(tableOf(now), tableOf(earlier));
    const [before, after] = [earlier, now].map((list) => new Map(list.map(({ key, value }) => [key, value])));
    expect([...differs]).toEqual(now.map(({ key, value }) => Number(before!.get(key) !== value)));
    expect([...gone]).toEqual(earlier.flatMap(({ key }, index) => (after!.has(key) ? [] : [index])));
  });
  fc.assert(property, { seed: 20270102 });
});
