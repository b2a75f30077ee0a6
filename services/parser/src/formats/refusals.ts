import { FileRefused, problem, type Problem, type ProblemCode } from '@feedwright/contracts';
import { messageOf } from '@feedwright/runtime';

export const SEND_AGAIN = 'Download the file again, or ask the supplier to send it again.';

export function refused(code: ProblemCode, message: string, details: Partial<Problem> = {}): FileRefused {
  return new FileRefused([problem(code, message, details)]);
}

export function damaged(what: string, cause: string): FileRefused {
  return refused('file.damaged', `The ${what} is cut short or damaged: ${cause}.`, { hint: SEND_AGAIN });
}

export function needsPassword(what: string): FileRefused {
  return refused('file.password', `The ${what} is protected by a password.`, {
    hint: 'Save it without the password and import that copy.',
  });
}

/** What to throw for a library's error. A failed system call, such as on a full disk, is not the file's fault. */
export function asDamage(what: string, error: unknown): unknown {
  const isOutage = typeof error === 'object' && error !== null && 'syscall' in error;
  return isOutage || error instanceof FileRefused ? error : damaged(what, messageOf(error));
}
