import * as z from 'zod';
import { countsSchema, importStatus, partsSchema } from './import-events';
import { itemEventData, itemEventType } from './item-events';

export const finishedStatus = importStatus.extract([
  'reconciled',
  'mismatched',
  'unresolved',
  'partial',
  'rejected',
  'failed',
  'cancelled',
  'superseded',
]);

const ofCatalog = { tenant: z.string(), catalog: z.string() };

const cursor = z.string().describe('Reading with this cursor goes on after this event');

const cloudEvent = z.object({
  specversion: z.literal('1.0'),
  id: z.string().describe('The same when an event is sent again'),
  source: z.string().describe('/feedwright/<tenant>/<catalog>'),
  time: z.iso.datetime(),
  datacontenttype: z.literal('application/json'),
});

export const itemEventSchema = cloudEvent.extend({ type: itemEventType, cursor, data: itemEventData });
export type ItemEvent = z.output<typeof itemEventSchema>;

const importFinished = cloudEvent.extend({
  type: z.literal('feedwright.import.finished.v1'),
  cursor,
  data: z.object({
    ...ofCatalog,
    supplier: z.string(),
    feed: z.string().nullable().describe('null for an undo, an override or a repair'),
    importId: z.uuid(),
    status: finishedStatus,
    counts: countsSchema.describe('Of the plan. The status says whether it was applied'),
    parts: partsSchema,
  }),
});

const alert = cloudEvent.extend({
  type: z.enum(['feedwright.alert.raised.v1', 'feedwright.alert.cleared.v1']),
  cursor,
  data: z.object({
    ...ofCatalog,
    supplier: z.string(),
    feed: z.string(),
    alert: z.string(),
    importId: z.uuid().nullable(),
    message: z.string(),
  }),
});

const snapshotItem = cloudEvent.extend({
  type: z.literal('feedwright.snapshot.item.v1'),
  data: itemEventData
    .omit({ importId: true, fields: true, renamedTo: true, renamedFrom: true })
    .extend({ active: z.boolean() }),
});

const snapshotFinished = cloudEvent.extend({
  type: z.literal('feedwright.snapshot.finished.v1'),
  cursor,
  data: z.object({
    ...ofCatalog,
    items: z.int(),
    minVersion: z
      .int()
      .optional()
      .describe('Delete each item with a lower version, and drop later events that have one'),
  }),
});

/** Every CloudEvent that a subscriber can receive. */
export const publishedEventSchema = z.discriminatedUnion('type', [
  itemEventSchema,
  importFinished,
  alert,
  snapshotItem,
  snapshotFinished,
]);
export type PublishedEvent = z.output<typeof publishedEventSchema>;
