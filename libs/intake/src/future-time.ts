/** A date that was written in another time zone, or a clock that is set to one, is ahead by less. */
const AHEAD_MS_MAX = 86_400_000;

/** Such a time is a mistake, and believing it would make every later file look older. */
export const isFarFuture = (time: Date, nowMs = Date.now()): boolean => time.getTime() - nowMs > AHEAD_MS_MAX;
