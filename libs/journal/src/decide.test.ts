import { NO_COUNTS, type ImportEvent } from '@feedwright/contracts';
import { decide, dueStep, evolve, mayMakeDue, type ImportCommand, type ImportState } from './index';

const actor = { kind: 'operator', name: 'operator' } as const;
const version = 1;
const received: ImportEvent = {
  type: 'ImportReceived',
  version,
  tenant: 't',
  catalog: 'c',
  supplier: 's',
  asOf: '2027-01-01T00:00:00.000Z',
  actor,
  source: { kind: 'undo', of: 'earlier' },
};
const planned = (planHash: string, ...holds: 'older-file'[]): ImportEvent => ({
  type: 'PlanComputed',
  version,
  planId: '1',
  planHash,
  counts: NO_COUNTS,
  holds,
});
const approved = (planHash: string): ImportEvent => ({
  type: 'PlanApproved',
  version,
  planHash,
  confirmed: [],
  actor,
});
const stale: ImportEvent = { type: 'PlanWentStale', version, reason: 'catalog' };
const started: ImportEvent = { type: 'ApplyStarted', version, batches: 2 };
const committed: ImportEvent = { type: 'BatchCommitted', version, batch: 1, rows: 5 };
const failed: ImportEvent = { type: 'ImportFailed', version, problems: [] };
const retried: ImportEvent = { type: 'RetryRequested', version, actor };
const approve = (planHash: string): ImportCommand => ({
  type: 'ApprovePlan',
  planHash,
  confirmed: [],
  actor,
});

/** Also checks that each event wakes the step that it makes due. */
function given(...events: ImportEvent[]) {
  return [received, ...events].reduce<ImportState | undefined>((state, event, position) => {
    const next = evolve(state, { id: '', importId: 'import', position, at: '', event });
    const due = dueStep(next);
    if (due) expect(mayMakeDue(event.type, due)).toBe(true);
    return next;
  }, undefined)!;
}
const refusal = (code: string) => expect.objectContaining({ code });

test('approving a plan that has since been replaced is refused', () => {
  expect(() =>
    decide(given(planned('monday'), approved('monday'), stale, planned('tuesday')), approve('monday')),
  ).toThrow(refusal('plan.stale'));
});

test('a plan with a hold needs that hold confirmed', () => {
  expect(() => decide(given(planned('monday', 'older-file')), approve('monday'))).toThrow(
    refusal('plan.held'),
  );
});

test('a repeated approval adds no event, but a cancelled import cannot be approved', () => {
  expect(decide(given(planned('monday'), approved('monday'), started), approve('monday'))).toEqual([]);
  const cancelled = given(planned('monday'), approved('monday'), { type: 'ImportCancelled', version, actor });
  expect(() => decide(cancelled, approve('monday'))).toThrow(refusal('import.wrong_status'));
});

test('an approval carries over to an equal plan only, and never comes back', () => {
  expect(given(planned('monday'), approved('monday'), stale, planned('monday')).status).toBe('approved');
  expect(
    given(planned('monday'), approved('monday'), stale, planned('tuesday'), stale, planned('monday')).status,
  ).toBe('planned');
});

test('"failed" means that nothing was written', () => {
  const applying = [planned('monday'), approved('monday'), started];
  expect(given(...applying, failed).status).toBe('failed');
  expect(given(...applying, committed, failed).status).toBe('partial');
  expect(given(...applying, committed, { type: 'ImportApplied', version }, failed).status).toBe('unresolved');
});

test('a retry goes on at the step that failed', () => {
  expect(dueStep(given(failed, retried))).toBe('differ');
  expect(dueStep(given(planned('monday'), approved('monday'), started, committed, failed, retried))).toBe(
    'applier',
  );
});
