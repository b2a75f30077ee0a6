import { codeOf, messageOf } from '@feedwright/runtime';
import { EXIT } from './exit-status';
import { Interrupted } from './terminal/interruption';
import type { Terminal } from './terminal/terminal';
import { toned, type Line } from './terminal/text';

/** A request whose answer was lost. It must not end with the status that promises that nothing changed. */
export const OUTCOME_UNKNOWN = 'outcome.unknown';

/** Ends a command with a message for its user. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly exitStatus: number = code === OUTCOME_UNKNOWN ? EXIT.unsettled : EXIT.failed,
  ) {
    super(message);
  }
}

export const wrongUsage = (message: string): Failure => new Failure('usage', message, EXIT.usage);

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof Interrupted) return new Failure('interrupted', error.message, error.exitStatus);
  return new Failure(codeOf(error) ?? 'failed', messageOf(error));
}

/** `about` joins the JSON document, and `advice` follows the message. Gives the exit status. */
export function reportFailure(
  terminal: Terminal,
  { code, message, exitStatus }: Failure,
  { about, advice = [] }: { about?: object; advice?: Line[] } = {},
): number {
  const [first = '', ...rest] = message.split('\n');
  terminal.note([toned('bad', first), ...rest, ...advice]);
  terminal.result({ ...about, error: { code, message } }, []);
  return exitStatus;
}
