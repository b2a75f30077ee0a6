import xxhash from 'xxhash-wasm';
import { findLines } from '../lines';
import { Hasher } from './hash';

const wholes = (words: Int32Array, count: number) => [...new BigUint64Array(words.buffer, 0, count)];

test("hashes are those of the package's own wrapper, also of more than the first memory holds", async () => {
  const { h32, h64 } = await xxhash();
  const lines = ['', 'A-100,Кабель', 'x'.repeat(3 * 2 ** 20), '充电器'];
  const hasher = new Hasher();
  const expected = lines.map((line) => h64(line));
  expect(wholes(hasher.ofLines(findLines(Buffer.from(`${lines.join('\r\n')}\n`), true)), 4)).toEqual(
    expected,
  );
  expect(lines.flatMap((line) => wholes(hasher.ofBytes(Buffer.from(line)), 1))).toEqual(expected);
  expect(lines.map((line) => hasher.ofKey(line))).toEqual(lines.map((line) => h32(line) | 0));
});
