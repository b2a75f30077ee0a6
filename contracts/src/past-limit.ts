import type { Limits } from './limits';
import { FileRefused, problem, type Problem } from './problems';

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
  return new FileRefused([
    problem('file.limit', `${PAST_LIMIT[name](limits[name].toLocaleString('en-US'))} (limit: ${name}).`, {
      hint: 'Check that this is the right file. An operator can raise the limit.',
      ...details,
    }),
  ]);
}
