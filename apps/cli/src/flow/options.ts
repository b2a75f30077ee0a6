import type { HoldName } from '@feedwright/client';
import { HOLD_WORDS, namesIn } from '@feedwright/words';
import { Option, type Command } from 'commander';
import { someOf } from '../commands/arguments';
import type { Until } from './wait';

export interface FollowOptions {
  yes?: boolean;
  confirm?: HoldName[];
  setAside?: HoldName[];
  until?: Until;
}

const HOLDS = namesIn(HOLD_WORDS);

export const withApprovalOptions = (command: Command): Command =>
  command
    .option('--confirm <HOLD>', `lift this hold; may be repeated (${HOLDS.join(', ')})`, someOf(HOLDS))
    .option(
      '--set-aside <HOLD>',
      "leave this hold's items as they are, and go on with the rest; may be repeated",
      someOf(HOLDS.filter((name) => HOLD_WORDS[name].hasItems)),
    )
    .addOption(
      new Option(
        '--until <STATUS>',
        'return at "applied", without waiting for the check of the table',
      ).choices(['applied', 'reconciled']),
    );

/** The flags of every command that previews a plan and may apply it. */
export const withFollowOptions = (command: Command): Command =>
  withApprovalOptions(command.option('-y, --yes', 'approve the plan without asking, unless it has a hold'));

export const hostingFor = ({ until }: FollowOptions): 'applies' | 'reconciles' =>
  until === 'applied' ? 'applies' : 'reconciles';
