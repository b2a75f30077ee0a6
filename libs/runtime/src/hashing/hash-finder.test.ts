import { HashFinder } from './hash-finder';

const COUNT = 100_000;
const range = (from: number, to: number) => Array.from({ length: to - from }, (_, at) => from + at);
const hashesOf = (entries: number[]) =>
  Int32Array.from(entries.flatMap((entry) => [Math.imul(entry + 1, 0x9e3779b1) ^ (entry >> 3), entry]));
const column = { words: hashesOf(range(0, COUNT)), stride: 2, count: COUNT };

function findInBlocks(finder: HashFinder, wanted: number[]) {
  return range(0, Math.ceil(wanted.length / 5_000)).flatMap((block) => {
    const some = wanted.slice(block * 5_000, (block + 1) * 5_000);
    return [...finder.findAll(hashesOf(some), some.length)];
  });
}

test('a walk keeps in step with the last order, over new entries and gaps of any length', () => {
  const order = range(0, COUNT).reverse();
  const today = order
    .filter((entry) => entry % 50 !== 0 || entry > 90_000)
    .filter((entry) => entry < 95_003 || entry > 96_100)
    .flatMap((entry) => (entry % 40 === 0 && entry < 90_000 ? [COUNT + entry, entry] : entry));
  const found = findInBlocks(new HashFinder(column, Int32Array.from(order)), today);
  expect(found.filter((entry, at) => entry !== (today[at]! < COUNT ? today[at] : -1))).toEqual([]);
});

test('an entry that was stepped over can be found by itself', () => {
  const finder = new HashFinder(column, Int32Array.from(range(0, COUNT)));
  findInBlocks(finder, [0, 1, 3]);
  const [low, high] = hashesOf([2]);
  expect(finder.find(low!, high!)).toBe(2);
});

test('shuffled entries are all found, and without an order so is a single one that has moved', () => {
  const shuffled = range(0, COUNT).map((at) => (at * 7_919) % COUNT);
  const found = findInBlocks(new HashFinder(column, Int32Array.from(range(0, COUNT))), shuffled);
  expect(found.filter((entry, at) => entry !== shuffled[at])).toEqual([]);
  expect(findInBlocks(new HashFinder(column), [0, 1, 777, 2])).toEqual([0, 1, 777, 2]);
});
