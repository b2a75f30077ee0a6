import { exceeds, Findings } from './findings';

test('nothing found is no hold, and neither is a finding within its limit', () => {
  const findings = new Findings();
  expect(findings.hold('lost-zeros', 'Found.')).toEqual([]);
  findings.add(() => 'A');
  expect(findings.hold('lost-zeros', 'Found.', false)).toEqual([]);
});

test('a hold counts every case, and shows the first five, cut short', () => {
  const findings = new Findings();
  for (const example of ['x'.repeat(500), ...'BCDEFG']) findings.add(() => example);
  expect(findings.count).toBe(7);
  expect(findings.hold('lost-zeros', 'Found.')).toEqual([
    { name: 'lost-zeros', message: 'Found.', examples: ['x'.repeat(200), ...'BCDE'] },
  ]);
});

test('a price that rises by exactly the limit does not exceed it, but a cent more does', () => {
  expect(exceeds(1.1 - 1, 0.1)).toBe(false);
  expect(exceeds(1.11 - 1, 0.1)).toBe(true);
});
