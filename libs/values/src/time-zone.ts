const DAY_MS = 86_400_000;
const CACHED_DAYS_MAX = 100_000;
const OFFSET = /GMT([-+])(\d\d):(\d\d)(?::(\d\d))?/;

const offsetFormat = (timeZone: string): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });

export function isTimeZone(name: string): boolean {
  try {
    offsetFormat(name);
    return true;
  } catch {
    return false;
  }
}

function offsetsIn(timeZone: string): { at(instant: number): number; near(timeMs: number): number[] } {
  const format = offsetFormat(timeZone);
  const at = (instant: number): number => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(format.format(instant)) ?? [];
    return ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * (sign === '-' ? -1_000 : 1_000);
  };
  // Asking Intl costs microseconds, and on nearly every day the offset stays the same.
  const offsetsByDay = new Map<number, number[]>();

  function near(timeMs: number): number[] {
    const day = Math.floor(timeMs / DAY_MS);
    let offsets = offsetsByDay.get(day);
    if (!offsets) {
      offsets = [...new Set([at((day - 1) * DAY_MS), at((day + 2) * DAY_MS)])];
      if (offsetsByDay.size < CACHED_DAYS_MAX) offsetsByDay.set(day, offsets);
    }
    return offsets;
  }
  return { at, near };
}

/** Gives the instants at which a zone's clocks show a time: one, or none or two when they are changed. */
export function instantsIn(timeZone: string): (wallClockMs: number) => number[] {
  const offsets = offsetsIn(timeZone);
  return (wallClockMs) => {
    const instants = offsets.near(wallClockMs).map((offset) => wallClockMs - offset);
    if (instants.length === 1) return instants;
    return instants.filter((instant) => instant + offsets.at(instant) === wallClockMs);
  };
}

/** Gives the time that a zone's clocks show at an instant. */
export function wallClockIn(timeZone: string): (instant: number) => number {
  const offsets = offsetsIn(timeZone);
  return (instant) => {
    const [offset = 0, other] = offsets.near(instant);
    return instant + (other === undefined ? offset : offsets.at(instant));
  };
}
