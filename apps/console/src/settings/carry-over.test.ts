import { carryOver } from './carry-over';

test('what each side added, changed or removed is kept, and the edit wins a tie', () => {
  const base = { file: { sheet: 'A' }, where: 'x', batchRows: 5, key: ['a'] };
  const edited = { file: { sheet: 'A', headerRow: 2 }, batchRows: 5, key: ['b'], missing: { afterFiles: 2 } };
  const newer = { file: { sheet: 'B' }, where: 'x', key: ['c'], missing: { delete: true } };
  expect(carryOver<object>(base, edited, newer)).toStrictEqual({
    file: { sheet: 'B', headerRow: 2 },
    key: ['b'],
    missing: { afterFiles: 2, delete: true },
  });
});
