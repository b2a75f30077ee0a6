import { FileRefused, problem } from '@feedwright/contracts';
import type { Limits, Problem, ProblemCode } from '@feedwright/contracts';

export const SEND_AGAIN = 'Download the file again, or ask the supplier to send it again.';

export function refused(code: ProblemCode, message: string, details: Partial<Problem> = {}): FileRefused {
  return new FileRefused([problem(code, message, details)]);
}

const PAST_LIMIT = {
  fileBytes: (limit) => `The file is larger than ${limit} bytes`,
  readSeconds: (limit) => `Reading the file takes more than ${limit} seconds`,
  unpackedBytes: (limit) => `The file unpacks to more than ${limit} bytes`,
  rows: (limit) => `The file goes on past row ${limit}`,
  columns: (limit) => `The file has more than ${limit} columns`,
  cellCharacters: (limit) => `A cell holds more than ${limit} characters`,
  sheets: (limit) => `The file has more than ${limit} sheets`,
  nestingDepth: (limit) => `The file is nested more than ${limit} levels deep`,
  readerMemoryMb: (limit) => `Reading the file needs more than ${limit} MB of memory`,
} satisfies Partial<Record<keyof Limits, (limit: string) => string>>;

export function pastLimit(
  name: keyof typeof PAST_LIMIT,
  limits: Limits,
  details: Partial<Problem> = {},
): FileRefused {
  return refused(
    'file.limit',
    `${PAST_LIMIT[name](limits[name].toLocaleString('en-US'))} (limit: ${name}).`,
    {
      hint: 'Check that this is the right file. An operator can raise the limit.',
      ...details,
    },
  );
}

export function damaged(what: string, cause: string): FileRefused {
  return refused('file.damaged', `The ${what} is cut short or damaged: ${cause}.`, { hint: SEND_AGAIN });
}

export function needsPassword(what: string): FileRefused {
  return refused('file.password', `The ${what} is protected by a password.`, {
    hint: 'Save it without the password and import that copy.',
  });
}

export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error
    ? String(error.message)
    : String(error);
}

/** What to throw for a library's error. A failed system call, such as on a full disk, is not the file's fault. */
export function asDamage(what: string, error: unknown): unknown {
  const isOutage = typeof error === 'object' && error !== null && 'syscall' in error;
  return isOutage || error instanceof FileRefused ? error : damaged(what, messageOf(error));
}
