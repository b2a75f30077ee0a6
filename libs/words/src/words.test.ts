import { ALERTS, importStatus, NO_COUNTS, problem } from '@feedwright/contracts';
import { adviceOn, counted, explain, figure, HEALTH_WORDS, percent, signedPercent, STATUS_WORDS } from '.';

const viewOf = (status, rest = {}) =>
  ({ status, kind: 'file', counts: NO_COUNTS, holds: [], batches: [], work: null, ...rest }) as never;

test('figures are grouped, and nouns agree with them', () => {
  expect([999, 1000, 1234567].map(figure)).toEqual(['999', '1,000', '1,234,567']);
  expect([0, 1, 1000].map((count) => counted(count, 'row'))).toEqual(['0 rows', '1 row', '1,000 rows']);
});

test('percentages have one decimal at most, and a move has its sign', () => {
  expect([0.1, 0.1234].map(percent)).toEqual(['10%', '12.3%']);
  expect([99, 0.004, 0.0004, -0.0004, -0.5].map(signedPercent)).toEqual([
    '+9900%',
    '+0.4%',
    '0%',
    '0%',
    '-50%',
  ]);
});

test('no status says that the catalog has not changed once a batch is in it', () => {
  const batches = [{ status: 'committed' }, { status: 'untried' }];
  expect(explain(viewOf('planned')).meaning).toContain('has not changed');
  for (const status of importStatus.options) {
    expect(explain(viewOf(status, { batches })).meaning).not.toMatch(/not changed|never applied/);
  }
});

test('every ending has a headline, and a held plan is not offered as an ordinary one', () => {
  const withHeadline = importStatus.options.filter((status) => explain(viewOf(status)).headline);
  expect(withHeadline).toEqual(
    importStatus.options.filter((status) => STATUS_WORDS[status].lasts && status !== 'planned'),
  );
  expect(explain(viewOf('planned', { holds: ['value-jump'] })).next).toEqual([
    'seeChanges',
    'approveHeld',
    'approveRest',
  ]);
});

test('alerts are as urgent as the contract says', () => {
  expect(Object.keys(HEALTH_WORDS).slice(0, ALERTS.length)).toEqual(ALERTS);
});

test('advice replaces only a hint that speaks of settings', () => {
  expect(adviceOn(problem('cell.required', '', { hint: 'Set onEmpty.' }))).toMatch(/^Fill it in/);
  expect(adviceOn(problem('row.short', '', { hint: 'Add a cell.' }))).toBe('Add a cell.');
});
