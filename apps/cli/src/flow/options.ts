import type { HoldName } from '@feedwright/client';
import { Option, type Command } from 'commander';
import { someOf } from '../commands/arguments';
import type { Until } from './wait';

export interface FollowOptions {
  yes?: boolean;
  confirm?: HoldName[];
  until?: Until;
}

// The contracts have this list too, but loading them would slow every command's start. The type keeps it complete.
const HOLDS = Object.keys({
  'mass-deactivation': true,
  'many-rejected': true,
  'value-jump': true,
  'empty-cells': true,
  'lost-zeros': true,
  'older-file': true,
  'unreadable-keys': true,
} satisfies Record<HoldName, true>) as HoldName[];

export const withApprovalOptions = (command: Command): Command =>
  command
    .option('--confirm <HOLD>', `lift this hold; may be repeated (${HOLDS.join(', ')})`, someOf(HOLDS))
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
