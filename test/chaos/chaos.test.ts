import { FAULTS } from './faults';
import { runChaos } from './run';

test('a short run with every kind of fault loses nothing and applies nothing twice', async () => {
  const report = await runChaos({ seed: 1, faults: Object.keys(FAULTS).length });
  expect(report.violations).toEqual([]);
  expect(Object.keys(report.mix).sort()).toEqual(Object.keys(FAULTS).sort());
  expect(report.changes).toBeGreaterThan(report.items);
  expect(report.switches).toBeGreaterThan(0);
  expect(report.familyReads).toBeGreaterThan(report.imports);
}, 600_000);
