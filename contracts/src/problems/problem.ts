// Apart from the schemas, so that a reading worker starts without loading zod.
import type { Problem, ProblemCode } from './schema';

export function problem(code: ProblemCode, message: string, details: Partial<Problem> = {}): Problem {
  return { code, row: null, line: null, column: null, field: null, message, hint: null, ...details };
}

/** Thrown by a reader when the file as a whole cannot be used. */
export class FileRefused extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map(({ message }) => message).join(' '));
  }
}
