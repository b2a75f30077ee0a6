import type { HoldName } from '@feedwright/client';
import type { Cli } from '../cli';

/** Asks about a plan that is on the screen. A hold is lifted only by typing its name. */
export async function askConsent({ terminal, signal }: Cli, holds: HoldName[]): Promise<boolean> {
  for (const hold of holds) {
    if ((await terminal.ask(`To lift the hold, type ${hold}: `, signal)) !== hold) return false;
  }
  return /^y(es)?$/i.test(await terminal.ask('Apply this plan? [y/N] ', signal));
}
