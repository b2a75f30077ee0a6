/**
 * Moves the clock of the services that run in this process, for the tests of one file. It goes on ticking from where it
 * is set. The database keeps the real time, and timers that are running do not notice.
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
