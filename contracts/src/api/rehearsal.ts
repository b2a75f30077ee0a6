import * as z from 'zod';
import { countsSchema, partsSchema } from '../import-events';
import { holdSchema, plannedChangeSchema } from '../plan';
import { problemGroupSchema } from '../problems';
import type { Problem } from '../problems';

const recordSchema = z.object({
  catalog: z.string(),
  row: z.int(),
  sheet: z.string().optional(),
  values: z.record(z.string(), z.string().nullable()),
  cells: z.record(z.string(), z.string()).describe('What the row has in the column of each field and input'),
});

/** How a definition would treat a feed's last file. */
export const rehearsalSchema = z.object({
  feed: z.string(),
  outcome: z
    .enum(['planned', 'held', 'rejected', 'read', 'not-rehearsed'])
    .describe('read: the file passes, but could not be compared with the catalog'),
  note: z.string().nullable().describe('Why it went no further'),
  file: z
    .object({ importId: z.uuid().nullable(), fileName: z.string(), receivedAt: z.iso.datetime() })
    .nullable(),
  counts: countsSchema,
  parts: partsSchema,
  holds: z.array(holdSchema),
  problemGroups: z.array(problemGroupSchema),
  changes: z.array(plannedChangeSchema).describe('The first few'),
  records: z.array(recordSchema).describe('The first few that were accepted for each catalog'),
});
export type Rehearsal = z.output<typeof rehearsalSchema>;

export interface RehearsedPlan extends Pick<Rehearsal, 'counts' | 'parts' | 'holds' | 'changes'> {
  /** The first rows that the live table would reject. */
  problems: Problem[];
}
