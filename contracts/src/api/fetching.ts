import * as z from 'zod';
import { plainName } from '../definition';
import { fetchResultSchema } from '../feed-health';
import { asOfTime, idempotencyKey, input, type RouteTable } from './route';

export const FETCHING_ROUTES = {
  'POST /v1/feeds/{feed}/fetch': {
    name: 'fetchFeed',
    summary: "Pull from the feed's source now. It starts at most one import, and queues any further files",
    needs: 'decide',
    input: input({
      feed: plainName,
      asOf: asOfTime.describe("Default: from each file's name or modification time"),
      again: z.boolean().default(false).describe('Take the last file even though it has been seen'),
      queuedOnly: z
        .boolean()
        .default(false)
        .describe('Go on with the queued files, and leave the source alone'),
      idempotencyKey,
    }),
    answer: fetchResultSchema,
  },
} as const satisfies RouteTable;
