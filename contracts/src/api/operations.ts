import * as z from 'zod';
import { plainName, subscriberStatusSchema } from '../definition';
import { feedHealthSchema } from '../feed-health';
import { importEntrySchema } from './import-view';
import { done, input, listOf, paging, shortText, type RouteTable } from './route';

const statusSchema = z.object({
  copySince: z.iso
    .datetime()
    .nullable()
    .describe('Set while this database is a copy, which sends and pulls nothing'),
  feeds: z.array(feedHealthSchema),
  needsAttention: z
    .array(importEntrySchema)
    .describe('The newest imports that wait for approval, or are partial, unresolved or mismatched'),
  scheduled: z.array(importEntrySchema).describe('The imports that wait for their time, soonest first'),
  editsToReview: z
    .array(z.object({ catalog: z.string(), count: z.int() }))
    .describe("Overrides whose supplier's value has changed since"),
  subscribers: z.array(subscriberStatusSchema),
});
export type Status = z.output<typeof statusSchema>;

const deadLetter = input({ id: z.string().regex(/^\d{1,18}$/) });

export const OPERATION_ROUTES = {
  'GET /v1/status': {
    name: 'readStatus',
    summary: 'One screen over all feeds and subscribers',
    needs: 'read',
    input: input({}),
    answer: statusSchema,
  },
  'GET /v1/subscribers': {
    name: 'listSubscribers',
    summary: 'List subscribers, each with its lag',
    needs: 'read',
    input: input({}),
    answer: listOf(subscriberStatusSchema),
  },
  'DELETE /v1/subscribers/{subscriber}': {
    name: 'removeSubscriber',
    summary: 'Stop sending to a subscriber, and forget its cursor',
    needs: 'administer',
    input: input({ subscriber: plainName }),
    answer: done,
  },
  'POST /v1/subscribers/{subscriber}/replay': {
    name: 'replaySubscriber',
    summary: 'Send a subscriber its events again',
    needs: 'administer',
    input: input({
      subscriber: plainName,
      after: shortText.optional().describe('A cursor; default: all that is retained'),
    }),
    status: 202,
    answer: done,
  },
  'POST /v1/subscribers/{subscriber}/snapshot': {
    name: 'sendSnapshot',
    summary: 'Send every item to a subscriber, and go on from there with no gap',
    needs: 'administer',
    input: input({ subscriber: plainName }),
    status: 202,
    answer: done,
  },
  'GET /v1/dead-letters': {
    name: 'listDeadLetters',
    summary: 'Messages that no service could read, newest first',
    needs: 'operate',
    input: input({ limit: paging.limit }),
    answer: listOf(
      z.object({ id: z.string(), at: z.iso.datetime(), reason: z.string(), message: z.string() }),
    ),
  },
  'POST /v1/dead-letters/{id}/replay': {
    name: 'replayDeadLetter',
    summary: 'Put a message back on the bus',
    needs: 'operate',
    input: deadLetter,
    answer: done,
  },
  'DELETE /v1/dead-letters/{id}': {
    name: 'discardDeadLetter',
    summary: 'Discard a message',
    needs: 'operate',
    input: deadLetter,
    answer: done,
  },
  'POST /v1/take-over': {
    name: 'takeOver',
    summary:
      'After a restore, make this the database that sends and pulls, and send each subscriber a snapshot',
    needs: 'operate',
    input: input({}),
    answer: done,
  },
  'POST /v1/stand-down': {
    name: 'standDown',
    summary: 'Make this database a copy, which sends and pulls nothing',
    needs: 'operate',
    input: input({}),
    answer: done,
  },
  'POST /v1/rebuild': {
    name: 'rebuild',
    summary: 'Recreate the list of imports from the journal',
    needs: 'operate',
    input: input({}),
    answer: z.object({ imports: z.int() }),
  },
} as const satisfies RouteTable;
