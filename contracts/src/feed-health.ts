import * as z from 'zod';

/** What can be wrong with a feed, the most urgent first. */
export const ALERTS = [
  'failed',
  'held',
  'source-failing',
  'capture-broken',
  'late',
  'frozen',
  'waiting',
  'items-set-aside',
] as const;
export const alertName = z.enum(ALERTS);
export type AlertName = z.output<typeof alertName>;

export const feedAlertSchema = z.object({
  alert: alertName,
  message: z.string(),
  importId: z.uuid().nullable(),
  since: z.iso.datetime().nullable(),
});
export type FeedAlert = z.output<typeof feedAlertSchema>;

export const feedHealthSchema = z.object({
  feed: z.string(),
  catalog: z.string(),
  supplier: z.string(),
  state: z
    .enum([...ALERTS, 'paused', 'ok', 'new'])
    .describe('The most urgent alert, unless it is paused; "new" until a file is applied'),
  alerts: z.array(feedAlertSchema),
  lastSuccess: z.object({ importId: z.uuid(), at: z.iso.datetime() }).nullable(),
  lastFileAt: z.iso.datetime().nullable(),
  expectedBy: z.iso.datetime().nullable(),
  checkedAt: z.iso.datetime().nullable().describe('When its source was last looked at'),
  queued: z.int().describe('Files that wait for an earlier one'),
});
export type FeedHealth = z.output<typeof feedHealthSchema>;

export const fetchResultSchema = z.object({
  outcome: z
    .enum(['received', 'earlier-import', 'nothing-new'])
    .describe('earlier-import: nothing was received, and the last fetched file has not ended yet'),
  importId: z.uuid().nullable(),
  queued: z.int().describe('Fetched files that wait for this import to end'),
  message: z.string(),
  failure: z.string().nullable().describe('Why the source gave no more than these files'),
});
export type FetchResult = z.output<typeof fetchResultSchema>;
