import { backoffMs } from './backoff';

afterEach(() => jest.restoreAllMocks());

test('the wait doubles up to its limit, and stays there however long the outage lasts', () => {
  const waits = [0, 1, 2, 3, 5_000].map((failures) => backoffMs(failures, { firstMs: 100, maxMs: 500 }));
  expect(waits).toEqual([100, 200, 400, 500, 500]);
});

test('jitter lengthens a wait, but not past the limit', () => {
  jest.spyOn(Math, 'random').mockReturnValue(0.5);
  const waits = [0, 1].map((failures) => backoffMs(failures, { firstMs: 100, maxMs: 210, jitter: 0.5 }));
  expect(waits).toEqual([125, 210]);
});
