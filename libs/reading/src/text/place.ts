import { FileRefused, type Problem } from '@feedwright/contracts';

/** Rows and lines are counted from 0 at the start of a scan, in its problems too. */
export interface Place {
  offset: number;
  row: number;
  line: number;
}

/** Moves a scan's problem to its place in the file. `firstLine` is null where the file has no lines. */
export function placeInFile(found: Problem, firstRow: number, firstLine: number | null): Problem {
  return {
    ...found,
    row: found.row === null ? null : firstRow + found.row,
    line: found.line === null || firstLine === null ? null : firstLine + found.line,
  };
}

export const refusalInFile = (
  { problems }: FileRefused,
  firstRow: number,
  firstLine: number | null,
): FileRefused => new FileRefused(problems.map((found) => placeInFile(found, firstRow, firstLine)));
