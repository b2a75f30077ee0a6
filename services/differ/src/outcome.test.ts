import type { PlanRecord } from '@feedwright/catalog';
import { outcomeOf } from './outcome';

const planWith = ({ inReading = 0, inPlanning = 0, holds = [] as string[] }) => {
  const rejected = inReading + inPlanning;
  return {
    hash: 'abc',
    counts: { records: 10, accepted: 10 - rejected, rejected, ignored: 0, added: 3 },
    details: { groups: { rejected: inPlanning }, holds: holds.map((name) => ({ name })) },
  } as PlanRecord;
};

test('a plan goes on to approval with its hash, counts and holds', () => {
  const plan = planWith({ holds: ['older-file', 'lost-zeros'] });
  expect(outcomeOf({ strict: true }, '7', plan)).toEqual({
    type: 'PlanComputed',
    version: 1,
    planId: '7',
    planHash: 'abc',
    counts: plan.counts,
    holds: ['older-file', 'lost-zeros'],
  });
});

test('one rejected item rejects a strict import, which then claims no changes', () => {
  expect(outcomeOf({ strict: true }, '7', planWith({ inPlanning: 1 }))).toEqual({
    type: 'ImportRejected',
    version: 1,
    planId: '7',
    counts: { records: 10, accepted: 9, rejected: 1, ignored: 0 },
  });
});

test('an import that may skip rows goes on without them', () => {
  expect(outcomeOf({ strict: false }, '7', planWith({ inPlanning: 1 })).type).toBe('PlanComputed');
});

test('rows that the validator has already let go are not judged again', () => {
  expect(outcomeOf({ strict: true }, '7', planWith({ inReading: 1 })).type).toBe('PlanComputed');
});
