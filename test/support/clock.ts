/**
 * Moves the clock of the services that run in this process, for the tests of one file. It goes on ticking from where it
 * is set. Timers that are running do not notice, and the database keeps the real time. Choose days that are past:
 * to a clock that is ahead, every message looks too old to send.
 */
export function useClock() {
  const RealDate = Date;
  let offsetMs = 0;
  const now = () => RealDate.now() + offsetMs;

  beforeAll(() => {
    globalThis.Date = new Proxy(RealDate, {
      construct: (target, given) => Reflect.construct(target, given.length > 0 ? given : [now()]),
      get: (target, name) => (name === 'now' ? now : Reflect.get(target, name)),
    });
  });
  afterAll(() => void (globalThis.Date = RealDate));

  return { set: (time: string) => void (offsetMs = RealDate.parse(time) - RealDate.now()) };
}
