import * as z from 'zod';
import { actorSchema, countsSchema, holdName, importStatus, partsSchema } from '../import-events';
import { chosenItemSchema, differenceSchema, planDetailsSchema } from '../plan';
import { problemGroupSchema, problemSchema } from '../problems';
import { correctionSchema, readingSchema } from '../reading';

const standing = z.object({
  id: z.uuid(),
  status: importStatus,
  plan: z.string().nullable().describe('The hash that an approval must name'),
  holds: z.array(holdName),
  counts: countsSchema.describe("Of the import's own catalog"),
  parts: partsSchema,
  paused: z
    .literal(true)
    .optional()
    .describe('Set if it is scheduled and its feed is paused, which holds it back'),
  waitsFor: z.uuid().optional().describe('The earlier import of its feed that must be applied or end first'),
});

/** An import in a list. */
export const importEntrySchema = standing.extend({
  kind: z.enum(['file', 'override', 'undo', 'repair', 'review']),
  catalog: z.string(),
  supplier: z.string(),
  feed: z.string().nullable(),
  fileName: z.string().nullable(),
  of: z.uuid().nullable().describe('The import that this one corrects, reads again, undoes or repairs'),
  isCorrected: z.literal(true).optional().describe('Set if its file is read with corrections'),
  undoneBy: z.uuid().optional().describe('The applied undo, unless that was undone in turn'),
  repairedBy: z.uuid().optional().describe('The applied repair of its differences'),
  committed: standing
    .pick({ counts: true, parts: true })
    .optional()
    .describe("What its batches have written, where that is not simply its plan's counts"),
  asOf: z.iso.datetime(),
  effectiveAt: z.iso.datetime().nullable().describe('When it is or was to be applied, if not at once'),
  isEarly: z.boolean().describe('It still waits for its effective time'),
  receivedAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
  sentBy: actorSchema,
  approvedBy: actorSchema.nullable(),
});
export type ImportEntryView = z.output<typeof importEntrySchema>;

const workSchema = z.object({
  step: z.enum(['parser', 'validator', 'differ', 'applier', 'reconciler']),
  fraction: z.number().nullable().describe('From 0 to 1, where the step can tell'),
  attempts: z.int(),
  lastError: z.string().nullable(),
});

export const importProgressSchema = standing.extend({
  position: z.int().describe("Of the last event in the import's stream"),
  work: workSchema
    .nullable()
    .describe('null once the import has ended, or while it or the import that it waits for needs a person'),
});
export type ImportProgress = z.output<typeof importProgressSchema>;

const batchSchema = z.object({
  number: z.int(),
  status: z.enum(['committed', 'failed', 'untried']),
  items: z.int(),
  firstRow: z.int().nullable().describe('Over many sheets the numbers run on, as `reading.sheets` shows'),
  lastRow: z.int().nullable(),
});

const publishingSchema = z.object({
  method: z.enum(['in-place', 'switch']),
  reason: z.string().nullable().describe('Why it was written in place, though the catalog asks for a switch'),
});
export type Publishing = z.output<typeof publishingSchema>;

export const SHOWN_MAX = 100;

export const importViewSchema = importEntrySchema.extend({
  ...importProgressSchema.shape,
  problems: z.array(problemSchema).describe(`The first ${SHOWN_MAX}`),
  problemCount: z.int(),
  problemGroups: z.array(problemGroupSchema),
  file: z.object({ bytes: z.int(), sha256: z.string() }).nullable(),
  isMerge: z.boolean().describe("Its file was made of another catalog's offers"),
  reading: readingSchema.nullable(),
  ignoredRows: z.record(z.string(), z.int()).describe('How many for each reason'),
  correctionCount: z.int(),
  corrections: z.array(correctionSchema).describe(`The first ${SHOWN_MAX}; none for a supplier`),
  details: planDetailsSchema.nullable().describe('null without a plan, and for a supplier'),
  setAside: z
    .object({ holds: z.array(holdName), items: z.array(chosenItemSchema) })
    .describe('What a person has left out of it; no items for a supplier'),
  batches: z.array(batchSchema),
  publishing: publishingSchema
    .nullable()
    .describe('How it was committed; null if no switch was asked for or made, and for a supplier'),
  rowsChecked: z.int().nullable().describe('By the reconciler'),
  differenceCount: z.int(),
  differences: z.array(differenceSchema).describe(`The first ${SHOWN_MAX}; none for a supplier`),
  staleCount: z.int().describe('How often its plan had to be computed again'),
  isOutdated: z
    .boolean()
    .describe("It waits for approval, and the supplier's items have changed since it was planned"),
  supersededBy: z.uuid().nullable(),
  approvalEndsAt: z.iso
    .datetime()
    .nullable()
    .describe("Set if it is scheduled, and its approver's token expires before its time"),
  owed: z
    .boolean()
    .describe('It did not go in, and is an alert until it is mended or dismissed, whatever other files come'),
  actions: z
    .array(z.object({ type: z.string(), at: z.iso.datetime(), actor: actorSchema }))
    .describe('Who did what'),
});
export type ImportView = z.output<typeof importViewSchema>;

export const problemRowSchema = problemSchema.extend({
  cells: z.array(z.string()).nullable().describe('The row as it was sent, in the order of `headers`'),
});
export type ProblemRow = z.output<typeof problemRowSchema>;
