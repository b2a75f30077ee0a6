import type { Problem } from '@feedwright/contracts';
import { fault, quote } from './parser';
import { instantsIn } from './time-zone';

const HOUR_MS = 3_600_000;

/** Abbreviations with one usual meaning: their hours ahead of UTC, and a place that uses them. CST, IST and BST have several. */
const ZONES: Record<string, [hours: number, place: string]> = {
  WET: [0, 'Europe/Lisbon'],
  WEST: [1, 'Europe/Lisbon'],
  CET: [1, 'Europe/Berlin'],
  MEZ: [1, 'Europe/Berlin'],
  CEST: [2, 'Europe/Berlin'],
  MESZ: [2, 'Europe/Berlin'],
  EET: [2, 'Europe/Athens'],
  EEST: [3, 'Europe/Athens'],
  MSK: [3, 'Europe/Moscow'],
  JST: [9, 'Asia/Tokyo'],
  EST: [-5, 'America/New_York'],
  EDT: [-4, 'America/New_York'],
  CDT: [-5, 'America/Chicago'],
  MST: [-7, 'America/Denver'],
  MDT: [-6, 'America/Denver'],
  PST: [-8, 'America/Los_Angeles'],
  PDT: [-7, 'America/Los_Angeles'],
};
const HINT =
  "Write an offset in its place, such as +01:00. Or leave the name out with the column's extract, and set file.timeZone.";

const clocks = new Map<string, ReturnType<typeof instantsIn>>();

/** People write CET all year, so a name counts only if its place really kept that time on the day. */
export function instantInNamedZone(text: string, name: string, wallClockMs: number): number | Problem {
  const [hours = 0, place] = ZONES[name] ?? [];
  if (!place) {
    const message = `${quote(text)} names the time zone ${name}, which is unknown or has several meanings.`;
    return fault('cell.not_a_date', message, HINT);
  }
  let instantsAt = clocks.get(place);
  if (!instantsAt) clocks.set(place, (instantsAt = instantsIn(place)));
  const instant = wallClockMs - hours * HOUR_MS;
  if (instantsAt(wallClockMs).includes(instant)) return instant;
  const message = `${quote(text)} names ${name}, which ${place} did not keep at that time, so it may be an hour off.`;
  return fault('cell.ambiguous_time', message, HINT);
}
