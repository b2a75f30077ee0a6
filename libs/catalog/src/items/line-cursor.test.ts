import { encodeLine } from '@feedwright/contracts';
import fc from 'fast-check';
import { LineCursor } from './line-cursor';

const WIDTH = 3;
const value = fc.option(
  fc.string({
    unit: fc.constantFrom('a', 'N', '\\', '\t', '\n', '\r', '\x01', '\b', 'é', '充', '😀'),
    maxLength: 14,
  }),
);
const row = fc.array(fc.oneof(value, fc.constantFrom('a', '', '\\N')), {
  minLength: WIDTH,
  maxLength: WIDTH,
});
const cursorOver = (rows) =>
  new LineCursor(Buffer.from(rows.map((values) => `${encodeLine(values)}\n`).join('')), WIDTH);

test('any values come back as they were encoded, and are equal as bytes only if they are equal', () => {
  const property = fc.property(fc.array(fc.tuple(row, row)), (pairs) => {
    const [left, right] = [0, 1].map((side) => cursorOver(pairs.map((pair) => pair[side])));
    for (const [ours, theirs] of pairs) {
      left.next();
      right.next();
      expect(ours.map((_, place) => left.value(place))).toEqual(ours);
      expect(ours.map((_, place) => left.equals(place, right, 1))).toEqual(
        ours.map((own) => own === theirs[1]),
      );
    }
  });
  fc.assert(property, { seed: 20270102 });
});
