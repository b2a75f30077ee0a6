import * as z from 'zod';
import { fieldName, fieldOfFile, plainName } from '../definition';
import { holdName, importStatus, recordedEventSchema } from '../import-events';
import { differenceSchema, familySchema, plannedChangeSchema, previewGroup } from '../plan';
import { correctionSchema } from '../reading';
import { importEntrySchema, importProgressSchema, importViewSchema, problemRowSchema } from './import-view';
import {
  asOfTime,
  effectiveTime,
  idempotencyKey,
  input,
  itemKey,
  listOf,
  pageOf,
  paging,
  shortText,
  type RouteTable,
} from './route';

const id = z.uuid();

/** The routes that take only an import's id, and answer with it or with a new one. */
const action = { needs: 'decide', input: input({ id }), status: 202, answer: importViewSchema } as const;

const chosenItems = z
  .array(
    input({
      catalog: plainName.optional().describe('Default: the first of the import that changes such an item'),
      key: itemKey,
      field: fieldName.optional().describe('The value that is wrong. Default: any that changes'),
    }),
  )
  .max(10_000)
  .default([]);

const [cell, alike, exclude] = correctionSchema.options;
const sentCorrection = z.discriminatedUnion('kind', [
  cell,
  alike.extend({
    remember: z.boolean().optional().describe("Also save it in the column's `map`. For administrators"),
  }),
  exclude,
]);

export const IMPORT_ROUTES = {
  'POST /v1/feeds/{feed}/imports': {
    name: 'uploadFile',
    summary: 'Send a file. Nothing changes before its plan is approved',
    needs: 'upload',
    upload: true,
    input: input({
      feed: plainName,
      fileName: shortText.default('upload').describe('A label for people; never used as a path'),
      asOf: asOfTime.describe('When the file was true; default: now'),
      effective: effectiveTime.describe('Once approved, it is applied at this time, and as of it'),
      idempotencyKey,
    }),
    status: 202,
    answer: importViewSchema,
  },
  'GET /v1/imports': {
    name: 'listImports',
    summary: 'List imports, newest first',
    needs: 'follow',
    input: input({
      feed: plainName.optional(),
      catalog: plainName.optional().describe('Also finds those that fill it beside their own'),
      status: importStatus.optional(),
      ...paging,
    }),
    answer: pageOf(importEntrySchema),
  },
  'GET /v1/imports/{id}': {
    name: 'showImport',
    summary: 'Show an import',
    needs: 'follow',
    input: input({ id }),
    answer: importViewSchema,
  },
  'GET /v1/imports/{id}/progress': {
    name: 'watchImport',
    summary: 'Follow an import: its state now, then every change until it ends',
    needs: 'follow',
    input: input({ id }),
    serverSentEvents: importProgressSchema,
  },
  'GET /v1/imports/{id}/timeline': {
    name: 'readTimeline',
    summary: "The import's events, oldest first",
    needs: 'read',
    input: input({ id }),
    answer: listOf(recordedEventSchema),
  },
  'GET /v1/imports/{id}/changes': {
    name: 'listChanges',
    summary: 'The plan, item by item, with old and new values',
    needs: 'read',
    input: input({
      id,
      catalog: plainName.optional().describe("Default: the import's own"),
      group: previewGroup.optional(),
      field: fieldName.optional(),
      hold: holdName.optional().describe('Only the items that this hold is about'),
      search: shortText.optional().describe("In the key, the old and new values, and the item's label"),
      moveAbove: z
        .number()
        .optional()
        .describe('Only where a number, or `field`, moves by more percent than this'),
      moveUpTo: z.number().optional().describe('The same, for at most this. A fall is negative'),
      sort: z.enum(['file', 'move']).default('file').describe('move: the largest rise or fall first'),
      labels: z.boolean().default(false).describe('Look up a label for each item'),
      ...paging,
    }),
    answer: pageOf(
      plannedChangeSchema.extend({
        label: z
          .string()
          .nullish()
          .describe("With `labels`: the live value of the catalog's first text field outside its key"),
      }),
    ),
  },
  'GET /v1/imports/{id}/families': {
    name: 'listFamilies',
    summary:
      'The plan of an import that fills several catalogs: each item with all that belongs to it, by key',
    needs: 'read',
    input: input({
      id,
      key: shortText.optional().describe('Only the family of the item with this key'),
      ...paging,
    }),
    answer: pageOf(familySchema),
  },
  'GET /v1/imports/{id}/row': {
    name: 'showRow',
    summary: 'The cells that the feed reads in one row of the file, as corrected so far',
    needs: 'read',
    input: input({ id, row: z.int().min(1), sheet: shortText.optional() }),
    answer: listOf(z.object({ field: z.string(), header: z.string(), value: z.string() })),
  },
  'GET /v1/imports/{id}/problems': {
    name: 'listProblems',
    summary: 'Problems, each with the cells of its row',
    needs: 'follow',
    input: input({ id, code: shortText.optional(), field: fieldOfFile.optional(), ...paging }),
    answer: pageOf(problemRowSchema).extend({ headers: z.array(z.string()) }),
  },
  'GET /v1/imports/{id}/report': {
    name: 'downloadProblems',
    summary: 'The bad rows in their original columns, with row number, field and reason',
    needs: 'follow',
    input: input({ id, format: z.enum(['csv', 'xlsx']).default('csv') }),
    download: ['csv', 'xlsx'],
  },
  'GET /v1/imports/{id}/file': {
    name: 'downloadOriginal',
    summary: 'The file as it arrived, byte for byte',
    needs: 'read',
    input: input({ id }),
    download: ['bin'],
  },
  'GET /v1/imports/{id}/differences': {
    name: 'listDifferences',
    summary: 'The stored rows that the reconciler found to differ',
    needs: 'read',
    input: input({ id, ...paging }),
    answer: pageOf(differenceSchema),
  },
  'POST /v1/imports/{id}/approve': {
    ...action,
    name: 'approveImport',
    summary: 'Approve exactly this plan',
    input: input({
      id,
      plan: shortText,
      confirm: z
        .array(holdName)
        .default([])
        .describe('Every hold of the plan that is not set aside, by name'),
      setAside: z.array(holdName).default([]).describe('Apply it without the items of these holds'),
      leaveOut: chosenItems.describe('Apply it without these items'),
      effective: effectiveTime.describe(
        'Plan the file again and apply it at this time. It also moves a scheduled import',
      ),
      idempotencyKey,
    }),
  },
  'POST /v1/imports/{id}/set-aside': {
    ...action,
    name: 'setAside',
    summary: 'Make the plan again without some items, and approve nothing. It replaces an earlier choice',
    input: input({
      id,
      plan: shortText,
      holds: z.array(holdName).default([]).describe('Without the items of these holds'),
      items: chosenItems.describe('Without these items'),
    }),
  },
  'POST /v1/imports/{id}/cancel': {
    ...action,
    name: 'cancelImport',
    summary: 'Stop an import. Batches that have committed stay',
  },
  'POST /v1/imports/{id}/dismiss': {
    ...action,
    name: 'dismissImport',
    summary: 'Give up a rejected or failed import, which ends its alert',
  },
  'POST /v1/imports/{id}/retry': {
    ...action,
    name: 'retryImport',
    summary: 'Go on from where a failed or partial import stopped',
  },
  'POST /v1/imports/{id}/reconcile': {
    ...action,
    name: 'reconcileImport',
    summary: 'Compare the table with this import again',
  },
  'POST /v1/imports/{id}/undo': {
    ...action,
    name: 'undoImport',
    summary: 'Start a new import that reverses this one',
  },
  'POST /v1/imports/{id}/repair': {
    ...action,
    name: 'repairImport',
    summary: 'Start a new import that mends the differences that the reconciler found',
  },
  'POST /v1/imports/{id}/reread': {
    ...action,
    name: 'rereadImport',
    summary: "Start a new import of the same file, under today's definition and lookups",
  },
  'POST /v1/imports/{id}/corrections': {
    ...action,
    name: 'correctImport',
    summary: "Start a new import of the same file with corrections, on top of this one's own",
    input: input({
      id,
      corrections: z.array(sentCorrection).max(10_000).default([]),
      withdraw: z
        .array(z.int().min(1))
        .max(10_000)
        .default([])
        .describe("Places in this import's own corrections, from 1, to take back"),
    }),
  },
  'GET /v1/imports/{id}/corrections': {
    name: 'listCorrections',
    summary: 'The corrections with which the file was read, the earliest first',
    needs: 'read',
    input: input({ id, ...paging }),
    answer: pageOf(correctionSchema),
  },
} as const satisfies RouteTable;
