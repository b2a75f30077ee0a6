import * as z from 'zod';
import { fieldOfPart } from './corrections';
import { holdName, HOLDS } from './import-events';
import { problemGroupSchema, type Problem } from './problems';

const value = z.string().nullable();
const itemKey = z.record(z.string(), z.string());
const ofPart = z.string().optional().describe('Set if the import fills several catalogs');

export const previewGroup = z.enum([
  'added',
  'changed',
  'reactivated',
  'renamed',
  'shadowed',
  'keptEmpty',
  'rejected',
  'missing',
  'skipped',
  'setAside',
]);
export type PreviewGroup = z.output<typeof previewGroup>;

export const fieldChangeSchema = z.object({
  field: z.string(),
  effect: z.enum(['written', 'shadowed', 'kept', 'skipped']).describe('Only "written" alters the table'),
  old: value.describe('What the table holds'),
  new: value.describe('What the source wants'),
  replacesEdit: z.boolean().optional().describe('A person wrote the old value'),
  override: z.enum(['set', 'cleared']).optional(),
  follows: z.literal(true).optional().describe('A reference follows the rename of the item that it means'),
  newer: z.string().optional().describe('For "skipped": the feed whose later file gave the value that stays'),
  setAside: z.literal(true).optional().describe('For "skipped": the value is left out for a review'),
});
export type FieldChange = z.output<typeof fieldChangeSchema>;

export const changeKind = z.enum([
  'added',
  'changed',
  'reactivated',
  'deactivated',
  'missing',
  'unchanged',
  'rejected',
]);
export type ChangeKind = z.output<typeof changeKind>;

const deleted = z.literal(true).optional().describe('For "deactivated": the import deletes the row');

/** A hold, a person's choice, another item of its family, or an item that it cannot be written without. */
export const asideReason = z.enum([...HOLDS, 'chosen', 'family', 'dependent']);
export type AsideReason = z.output<typeof asideReason>;

export const asideSchema = z.object({
  reason: asideReason,
  kind: changeKind.describe('What the file would do to the item'),
  deleted,
  causes: z.array(z.string()).describe('The fields in question. `_active` is whether the item is on sale'),
  dismissed: z.literal(true).optional().describe('A person has declined these values'),
});
export type Aside = z.output<typeof asideSchema>;

/** An item that a person leaves out of a plan. */
export const chosenItemSchema = z.object({
  catalog: z.string(),
  key: z.array(z.string()),
  field: z.string().optional(),
});
export type ChosenItem = z.output<typeof chosenItemSchema>;

const renamedFrom = itemKey.optional().describe('Set if the item gets another key: the one that it had');

/** What a plan does to one item. */
export const plannedChangeSchema = z.object({
  catalog: ofPart,
  key: itemKey,
  kind: changeKind,
  row: z.int().nullable(),
  sheet: z.string().optional().describe("The row's sheet, if the feed reads many"),
  groups: z.array(previewGroup),
  deleted,
  aside: asideSchema.optional().describe('Set if its "skipped" values are left out for a review'),
  renamedFrom,
  fields: z.array(fieldChangeSchema),
});
export type PlannedChange = z.output<typeof plannedChangeSchema>;

/** An item that belongs to no other of the import, and what the plan does to it and to all that belongs to it. */
export const familySchema = z.object({
  catalog: z.string(),
  key: itemKey,
  changes: z
    .array(plannedChangeSchema)
    .describe('Parents first. The item itself is among them only if it changes'),
  more: z.int().describe('How many changes of a very large family are left out'),
});
export type Family = z.output<typeof familySchema>;

export const holdSchema = z.object({
  name: holdName,
  catalog: ofPart,
  message: z.string().describe('The figures that raised it'),
  examples: z.array(z.string()),
  items: z.int().optional().describe('How many items it is about, if they can be listed and set aside'),
});
export type Hold = z.output<typeof holdSchema>;

/** The upper edges, in percent, of the bins that count how far numbers moved. One more bin takes the rest. */
export const MOVE_BIN_EDGES = [-50, -20, -10, -5, 0, 5, 10, 20, 50] as const;

const partDetailsSchema = z.object({
  groups: z.record(previewGroup, z.int()).describe('Items in each group; an item may be in several'),
  fields: z.record(z.string(), z.int()).describe('Existing items on which each field is written'),
  moves: z.record(z.string(), z.array(z.int())).describe('For each numeric field, changes counted by size'),
  replacedEdits: z.int(),
  dismissed: z.int().optional().describe('How many of the items that are set aside a person has dismissed'),
  newLookupRows: z
    .array(z.object({ field: z.string(), table: z.string(), keys: z.array(z.string()) }))
    .optional()
    .describe('The rows that applying the plan adds to lookup tables'),
});
export type PartDetails = z.output<typeof partDetailsSchema>;

export const planDetailsSchema = partDetailsSchema.extend({
  parts: z
    .record(z.string(), partDetailsSchema)
    .optional()
    .describe('The same figures for each other catalog'),
  holds: z.array(holdSchema).describe('Of every catalog'),
  problemGroups: z.array(problemGroupSchema).describe('Why rows were rejected against the live table'),
  checks: z.array(z.string()).describe('What was checked against the live table'),
  currencies: z
    .record(z.string(), z.array(z.string()))
    .optional()
    .describe('For each amount, the currencies that its column last named, in this file or an earlier one'),
  repeats: z.uuid().optional().describe('An earlier import with the same content'),
});
export type PlanDetails = z.output<typeof planDetailsSchema>;

export const historyEntrySchema = z.object({
  at: z.iso.datetime(),
  version: z.int(),
  kind: changeKind,
  returned: z.literal(true).optional().describe('It was missing but still active, and is missing no more'),
  source: z.enum(['file', 'override', 'undo', 'repair', 'review', 'outside', 'definition']),
  importId: z.uuid().nullable(),
  feed: z.string().nullable(),
  fileName: z.string().nullable(),
  row: z.int().nullable(),
  sheet: z.string().optional().describe("The row's sheet, if the feed reads many"),
  actor: z
    .string()
    .describe(
      'Who sent the file, made the edit or changed the definition, or which database role wrote the row',
    ),
  approvedBy: z.string().nullable(),
  deleted,
  renamedFrom,
  fields: z.array(fieldChangeSchema),
});
export type HistoryEntry = z.output<typeof historyEntrySchema>;

export const overrideSchema = z.object({
  supplier: z.string(),
  key: itemKey,
  field: z.string(),
  value,
  supplierValue: value.describe("The supplier's latest value"),
  supplierChanged: z.boolean().describe('It has changed since the override was set'),
});
export type Override = z.output<typeof overrideSchema>;

/** A stored row that is not what its import asked for. */
export const differenceSchema = z.object({
  catalog: ofPart,
  key: z.array(z.string()),
  presence: z.enum(['row-missing', 'should-be-active', 'should-be-inactive', 'should-be-deleted']).optional(),
  fields: z.array(z.object({ field: z.string(), expected: value, found: value })),
});
export type Difference = z.output<typeof differenceSchema>;

/** A problem that was found in one of an import's other catalogs, as people are shown it. */
export const problemOfPart = (catalog: string, found: Problem): Problem => ({
  ...found,
  field: found.field && fieldOfPart(catalog, found.field),
  message: `In ${catalog}: ${found.message}`,
});
