import type { SourceDefinition } from '@feedwright/contracts';
import { compilePattern, instantsIn } from '@feedwright/values';

export interface NamePattern {
  matches(name: string): boolean;
  /** The time that a matching name states, if it does. */
  timeOf(name: string): Date | undefined;
}

const TIME_PARTS = ['{yyyy}', '{MM}', '{dd}', '{HH}', '{mm}', '{ss}'];
const WILDCARD = /(\*|\{(?:yyyy|MM|dd|HH|mm|ss)\})/;

/** Hidden files, Office's lock files, and the names that upload tools use until they are done. */
const UNFINISHED = /^(\.|~\$)|\.(part|partial|filepart|tmp|crdownload)$/i;

/** Only with the year first does a date have one reading. */
const YEAR_FIRST =
  /(?<!\d)(20\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?:[T_ -]?([01]\d|2[0-3])[-_.:]?([0-5]\d)(?:[-_.:]?([0-5]\d))?(Z)?)?(?!\d)/;

export const hasWildcard = (text: string): boolean => WILDCARD.test(text);

function expressionOf(piece: string): string {
  if (piece === '*') return '.*';
  if (TIME_PARTS.includes(piece)) return piece === '{yyyy}' ? '(\\d{4})' : '(\\d{2})';
  return piece.toLowerCase().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

export function compileNamePattern(text: string, timeZone = 'UTC'): NamePattern {
  const pieces = text.split(WILDCARD);
  const pattern = compilePattern(`^${pieces.map(expressionOf).join('')}$`);
  const stated = pieces.filter((piece) => TIME_PARTS.includes(piece));
  const inZone = instantsIn(timeZone);
  return {
    matches: (name) => (!UNFINISHED.test(name) || UNFINISHED.test(text)) && pattern.test(name.toLowerCase()),
    timeOf(name) {
      if (!stated.includes('{yyyy}')) {
        const found = YEAR_FIRST.exec(name) ?? [];
        return instantOf(found.slice(1, 7), found[7] ? (ms) => [ms] : inZone);
      }
      const groups = pattern.exec(name.toLowerCase())?.slice(1) ?? [];
      return instantOf(
        TIME_PARTS.map((part) => groups[stated.indexOf(part)]),
        inZone,
      );
    },
  };
}

const HOUR_MS = 3_600_000;
/** Less than a year, or a file with a mistyped year would wait with no alert, and then apply its stale prices. */
export const AHEAD_DAYS_MAX = 330;

export const isTooFarAhead = (time: Date, nowMs: number): boolean =>
  time.getTime() - nowMs > AHEAD_DAYS_MAX * 24 * HOUR_MS;

/**
 * For a name that no pattern vouches for: the day that it states, if that is still to come. A name with a time of day
 * states none, because that is how servers stamp a download, by a clock in their own zone.
 */
export function comingDayIn(name: string, { asOf, timeZone = 'UTC' }: SourceDefinition): Date | undefined {
  const [, year, month, day, hour] = YEAR_FIRST.exec(name) ?? [];
  if (asOf === 'modified' || !year || hour) return undefined;
  const time = instantOf([year, month, day], instantsIn(timeZone));
  return time && time.getTime() > Date.now() && !isTooFarAhead(time, Date.now()) ? time : undefined;
}

function instantOf(
  parts: (string | undefined)[],
  inZone: (wallClockMs: number) => number[],
): Date | undefined {
  const [year, month = '01', day = '01', hour = '00', minute = '00', second = '00'] = parts;
  const written = `${year}-${month}-${day}T${hour}:${minute}:${second}.000Z`;
  const wallClock = new Date(written);
  // Date turns 30 February into 2 March.
  if (wallClock.toJSON() !== written) return undefined;
  // A time that the clocks skipped means the hour after.
  const instant = inZone(wallClock.getTime())[0] ?? inZone(wallClock.getTime() + HOUR_MS)[0];
  return instant === undefined ? undefined : new Date(instant);
}
