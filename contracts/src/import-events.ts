import * as z from 'zod';
import { problemSchema } from './problems';

export const HOLDS = [
  'mass-deactivation',
  'many-rejected',
  'value-jump',
  'empty-cells',
  'lost-zeros',
  'older-file',
  'unreadable-keys',
  'not-items',
  'currency-change',
] as const;
export const holdName = z.enum(HOLDS).describe('Later releases may add names');
export type HoldName = z.output<typeof holdName>;

export const importStatus = z.enum([
  'received',
  'parsed',
  'validated',
  'planned',
  'scheduled',
  'approved',
  'applying',
  'applied',
  'reconciled',
  'rejected',
  'superseded',
  'cancelled',
  'failed',
  'partial',
  'unresolved',
  'mismatched',
]);
export type ImportStatus = z.output<typeof importStatus>;

export const recordCountsSchema = z.object({
  records: z.int(),
  accepted: z.int(),
  rejected: z.int(),
  ignored: z.int(),
});
export type RecordCounts = z.output<typeof recordCountsSchema>;

export const countsSchema = recordCountsSchema.extend({
  added: z.int(),
  changed: z.int(),
  unchanged: z.int(),
  reactivated: z.int(),
  renamed: z.int().optional().describe('Items that get another key. Earlier releases leave it out'),
  setAside: z
    .int()
    .optional()
    .describe('Records whose item stays as it is, for a review. Earlier releases leave it out'),
  alsoSetAside: z.int().optional().describe('Other items that are set aside, such as missing ones'),
  shadowed: z.int(),
  keptEmpty: z.int(),
  missing: z.int(),
  deactivated: z.int(),
  deleted: z.int().optional().describe('In a catalog with belongsTo: missing items whose row is deleted'),
});
export type Counts = z.output<typeof countsSchema>;

export const NO_COUNTS: Counts = countsSchema.parse(
  Object.fromEntries(
    Object.keys(countsSchema.omit({ deleted: true, alsoSetAside: true }).shape).map((name) => [name, 0]),
  ),
);

export const partCountsSchema = countsSchema.extend({
  deleted: z.int().describe('Missing items whose row is deleted'),
});
export type PartCounts = z.output<typeof partCountsSchema>;

export const partsSchema = z
  .record(z.string(), partCountsSchema)
  .optional()
  .describe('For an import that fills several catalogs: the counts of each other one');

export const actorSchema = z.object({
  kind: z.enum(['operator', 'token', 'policy', 'fetcher']),
  name: z.string(),
  tokenId: z.string().optional(),
});
export type Actor = z.output<typeof actorSchema>;

/** Names an immutable blob, and carries what is needed to notice damage. */
export const blobRefSchema = z.object({ key: z.string(), bytes: z.int(), checksum: z.string() });
const textRefSchema = blobRefSchema.extend({
  lines: blobRefSchema.optional().describe('For a text, the list of its lines'),
  difference: z.literal(true).optional().describe('Set if only the lines that earlier texts lack are stored'),
});
export type BlobRef = z.output<typeof textRefSchema>;

const importSource = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('file'),
    feed: z.string(),
    fileName: z.string(),
    file: textRefSchema,
    sha256: z.string(),
    partial: z.literal(true).optional().describe("Set if its feed's mode was partial"),
    corrects: z.uuid().optional().describe('The import whose file this one corrects'),
    corrections: blobRefSchema.optional().describe('A JSON array of corrections'),
    merge: z
      .object({ whole: z.boolean(), basis: z.string() })
      .optional()
      .describe(
        "Set if the file was made of another catalog's offers: for all products, or the changed ones",
      ),
    offers: z
      .object({ catalog: z.string(), fields: z.array(z.string()) })
      .optional()
      .describe('What that merge read'),
  }),
  z.object({
    kind: z.literal('override'),
    request: blobRefSchema,
    reviewOf: z.string().optional().describe('Set if it accepts items from the review list of this feed'),
  }),
  z.object({ kind: z.literal('undo'), of: z.uuid() }),
  z.object({ kind: z.literal('repair'), of: z.uuid() }),
]);
export type ImportSource = z.output<typeof importSource>;
export type FileSource = Extract<ImportSource, { kind: 'file' }>;

const value = z.string().nullable();

/** The content of an override import's blob. Keys are canonical values of the key fields. */
export const overrideRequestSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('set'), key: z.array(z.string()), field: z.string(), value }),
  z.object({
    action: z.literal('clear'),
    key: z.array(z.string()).optional(),
    field: z.string().optional(),
    onlySupplierChanged: z.boolean().optional(),
  }),
  z.object({ action: z.literal('rename'), key: z.array(z.string()), to: z.array(z.string()) }),
  z.object({ action: z.literal('keep'), key: z.array(z.string()).optional(), field: z.string().optional() }),
]);
export type OverrideRequest = z.output<typeof overrideRequestSchema>;

const event = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type>; version: z.ZodLiteral<1> } & Shape> =>
  z.object({ type: z.literal(type), version: z.literal(1), ...shape });

/** One import's stream. Events hold names, counts and references; never a value from a file or a catalog. */
export const importEventSchema = z.discriminatedUnion('type', [
  event('ImportReceived', {
    tenant: z.string(),
    catalog: z.string(),
    supplier: z.string(),
    source: importSource,
    asOf: z.iso.datetime(),
    arrivedAt: z.iso
      .datetime()
      .optional()
      .describe("When its upload began, or the corrected file's; default: the event's time"),
    actor: actorSchema,
  }),
  event('FileParsed', { basis: z.string(), parsed: blobRefSchema }),
  event('RecordsValidated', { accepted: blobRefSchema, report: blobRefSchema, counts: recordCountsSchema }),
  event('ImportRejected', {
    report: blobRefSchema.optional(),
    planId: z.string().optional().describe('Set when rows were rejected against the live table'),
    counts: recordCountsSchema,
    parts: partsSchema,
  }),
  event('PlanComputed', {
    planId: z.string(),
    planHash: z.string(),
    counts: countsSchema,
    parts: partsSchema,
    holds: z.array(holdName),
    wholeHash: z
      .string()
      .optional()
      .describe('If items are set aside: the hash of the plan with all of them'),
  }),
  event('SetAsideRequested', {
    holds: z.array(holdName),
    items: blobRefSchema.optional().describe('A JSON array of the chosen items'),
    approves: z
      .object({ planHash: z.string(), confirmed: z.array(holdName) })
      .optional()
      .describe('Set if the rest of this plan is approved with it'),
    actor: actorSchema,
  }),
  event('PlanApproved', { planHash: z.string(), confirmed: z.array(holdName), actor: actorSchema }),
  event('EffectiveTimeSet', { effectiveAt: z.iso.datetime(), actor: actorSchema }),
  event('ImportFellDue', {}),
  event('PlanWentStale', { reason: z.enum(['catalog', 'definition']) }),
  event('ApprovalWithdrawn', {}),
  event('ApplyStarted', { batches: z.int() }),
  event('BatchCommitted', { batch: z.int(), rows: z.int() }),
  event('ImportApplied', {}),
  event('ImportReconciled', { rowsChecked: z.int() }),
  event('DifferenceFound', { items: z.int(), differences: blobRefSchema }),
  event('ImportSuperseded', { by: z.uuid() }),
  event('ImportCancelled', { actor: actorSchema }),
  event('ImportFailed', { problems: z.array(problemSchema).max(10) }),
  event('ImportMended', { by: z.uuid() }),
  event('ImportDismissed', { actor: actorSchema }),
  event('RetryRequested', { actor: actorSchema }),
  event('ReconcileRequested', { actor: actorSchema }),
]);
export type ImportEvent = z.output<typeof importEventSchema>;

/** An event as the journal stores it and the bus carries it. */
export const recordedEventSchema = z.object({
  id: z.uuid(),
  importId: z.uuid(),
  position: z.int().describe("Its place in the import's stream, from 0"),
  at: z.iso.datetime(),
  event: importEventSchema,
});
export type RecordedEvent = z.output<typeof recordedEventSchema>;
