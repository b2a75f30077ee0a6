import { Refusal } from '@feedwright/contracts';

const DAY_MS = 86_400_000;
/** A time that was ahead when it was typed may have passed by the time it arrives. */
const JUST_PASSED_MS_MAX = 300_000;

/**
 * Such a time is a mistake, and believing it would make every later file look older. A date that was written in another
 * time zone, or a clock that is set to one, is ahead by less.
 */
export const isFarFuture = (time: Date, nowMs = Date.now()): boolean => time.getTime() - nowMs > DAY_MS;

/** An ISO time or "now", in the journal's spelling. One that is long past is refused: its year or month is mistyped. */
export function checkedEffective(text: string): string {
  const time = text === 'now' ? new Date() : new Date(text);
  if (Date.now() - time.getTime() > JUST_PASSED_MS_MAX)
    throw new Refusal(
      'request.invalid',
      `The effective time ${text} has passed. Give a later one, or "now".`,
    );
  return time.toISOString();
}
