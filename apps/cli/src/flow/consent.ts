import type { HoldName, ImportView } from '@feedwright/client';
import { timeInUtc } from '@feedwright/words';
import type { Cli } from '../cli';

/** Asks about a plan that is on the screen. A hold is lifted only by typing its name. */
export async function askConsent(
  { terminal, signal }: Cli,
  holds: HoldName[],
  { isEarly, asOf }: ImportView,
): Promise<boolean> {
  for (const hold of holds) {
    if ((await terminal.ask(`To lift the hold, type ${hold}: `, signal)) !== hold) return false;
  }
  const question = isEarly ? `Apply this file at ${timeInUtc(asOf)}?` : 'Apply this plan?';
  return /^y(es)?$/i.test(await terminal.ask(`${question} [y/N] `, signal));
}
