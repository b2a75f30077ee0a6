import fc from 'fast-check';
import { spellCells } from './dialect';

const text = fc.string({
  unit: fc.constantFrom('a', '"', '\\', '\n', '\0', '\x7f', '\u2028', 'é', '😀', '\ud800'),
});
const number = fc.record(
  {
    type: fc.constant('number'),
    value: fc.constantFrom('0', '-133.8'),
    shown: text,
    percent: fc.constant('19'),
    currency: fc.constant('EUR'),
    inexact: fc.constant(true),
  },
  { requiredKeys: ['type', 'value'] },
);
const other = fc.oneof(
  fc.record({ type: fc.constantFrom('date', 'error'), value: text }),
  fc.record({ type: fc.constant('date'), value: text, shown: text }),
);

test("a sheet's row is spelled as JSON would spell it", () => {
  const property = fc.property(fc.array(fc.oneof(text, number, other, fc.boolean())), (cells) => {
    expect(spellCells(cells)).toBe(`${JSON.stringify(cells)}\n`);
  });
  fc.assert(property, { seed: 20270102, numRuns: 300 });
});
