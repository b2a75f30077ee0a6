import * as z from 'zod';
import { CELL_PROBLEMS } from './cells';
import { FORMAT_PROBLEMS } from './formats';
import { PLAN_PROBLEMS } from './plans';
import { RECORD_PROBLEMS } from './records';

/** Every code with its meaning. A released code keeps that meaning. */
export const PROBLEM_CODES = { ...FORMAT_PROBLEMS, ...RECORD_PROBLEMS, ...CELL_PROBLEMS, ...PLAN_PROBLEMS };
export type ProblemCode = keyof typeof PROBLEM_CODES;

// Object.keys forgets the literal types.
const problemCode = z.enum(Object.keys(PROBLEM_CODES) as [ProblemCode, ...ProblemCode[]]);

export const problemSchema = z.object({
  code: problemCode,
  row: z.int().nullable().describe('The row number that a spreadsheet shows'),
  sheet: z.string().optional().describe("The row's sheet, if the feed reads many"),
  line: z.int().nullable().describe('The physical line of a text file'),
  column: z.string().nullable().describe("The column's header in the file"),
  field: z.string().nullable(),
  message: z.string(),
  hint: z.string().nullable(),
});
export type Problem = z.output<typeof problemSchema>;

/** One cause, however many rows it affects. */
export const problemGroupSchema = z.object({ count: z.int(), first: problemSchema });
export type ProblemGroup = z.output<typeof problemGroupSchema>;
