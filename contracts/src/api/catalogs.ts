import * as z from 'zod';
import { eventFamily, fieldName, plainName, supplierName } from '../definition';
import { jsonValue } from '../item-events';
import { overrideSchema } from '../plan';
import { mergedBySchema, tracedEntrySchema } from './offers';
import { importViewSchema } from './import-view';
import { done, input, itemKey, pageOf, paging, shortText, storableText, type RouteTable } from './route';

/** On an export: the cursor from which events follow its snapshot with no gap. */
export const CURSOR_HEADER = 'feedwright-cursor';

const catalog = plainName;
const key = itemKey;

/** A list and its export take the same. */
const itemFilter = {
  all: z.boolean().default(false).describe('Inactive items too'),
  supplier: supplierName.optional(),
  search: shortText.optional().describe('Words of the key or of a text, in any order, case and accents'),
};

const itemSchema = z.object({
  supplier: z.string(),
  key: z.array(z.string()),
  active: z.boolean(),
  version: z.int(),
  values: z.record(z.string(), jsonValue),
  overridden: z.array(z.string()),
});
export type ItemView = z.output<typeof itemSchema>;

export const CATALOG_ROUTES = {
  'GET /v1/catalogs/{catalog}/items': {
    name: 'searchItems',
    summary: 'Find items. One whose whole key is the search comes first',
    needs: 'read',
    input: input({ catalog, ...itemFilter, ...paging }),
    answer: pageOf(itemSchema),
  },
  'GET /v1/catalogs/{catalog}/item': {
    name: 'showItem',
    summary: 'Show one item, with what its overrides hide',
    needs: 'read',
    input: input({ catalog, supplier: supplierName, key }),
    answer: itemSchema.extend({
      overrides: z.array(overrideSchema.pick({ field: true, supplierValue: true, supplierChanged: true })),
    }),
  },
  'GET /v1/catalogs/{catalog}/export': {
    name: 'exportCatalog',
    summary: `A consistent snapshot. The header ${CURSOR_HEADER} says where its events go on`,
    needs: 'read',
    input: input({ catalog, ...itemFilter, format: z.enum(['csv', 'xlsx', 'jsonl']).default('csv') }),
    download: ['csv', 'xlsx', 'jsonl'],
  },
  'GET /v1/catalogs/{catalog}/events': {
    name: 'readCatalogEvents',
    summary: 'One CloudEvent per line, each with its cursor',
    needs: 'read',
    input: input({
      catalog,
      after: shortText.optional().describe('A cursor'),
      type: z.array(eventFamily).min(1).default(['item']),
      follow: z.boolean().default(false).describe('Stay open. Empty lines keep the connection alive'),
    }),
    download: ['jsonl'],
  },
  'POST /v1/catalogs/{catalog}/snapshot': {
    name: 'sendCatalogSnapshot',
    summary: "Send every item to the catalog's own topic, and go on from there with no gap",
    needs: 'administer',
    input: input({ catalog }),
    status: 202,
    answer: done,
  },
  'GET /v1/catalogs/{catalog}/history': {
    name: 'readHistory',
    summary: "An item's changes, newest first, back to file and row",
    needs: 'read',
    input: input({
      catalog,
      supplier: supplierName,
      key,
      field: fieldName.optional().describe('Only what happened to this field'),
      current: z.boolean().default(false).describe('Only the last write of each field, all on one page'),
      ...paging,
    }),
    answer: pageOf(tracedEntrySchema).extend({ mergedBy: mergedBySchema }),
  },
  'GET /v1/catalogs/{catalog}/overrides': {
    name: 'listOverrides',
    summary: 'List overrides',
    needs: 'read',
    input: input({
      catalog,
      supplier: supplierName.optional(),
      field: fieldName.optional(),
      supplierChanged: z.boolean().optional().describe("Only those whose supplier's value has since changed"),
      ...paging,
    }),
    answer: pageOf(overrideSchema),
  },
  'POST /v1/catalogs/{catalog}/overrides': {
    name: 'setOverride',
    summary: 'Start an import that sets one field by hand',
    needs: 'decide',
    input: input({
      catalog,
      supplier: supplierName,
      key,
      field: fieldName,
      value: z
        .union([storableText, z.array(z.union([storableText, z.number(), z.boolean()]))])
        .nullable()
        .describe('An array is for a list'),
    }),
    status: 202,
    answer: importViewSchema,
  },
  'POST /v1/catalogs/{catalog}/overrides/clear': {
    name: 'clearOverrides',
    summary: "Start an import that clears one override, or all of a supplier's that match",
    needs: 'decide',
    input: input({
      catalog,
      supplier: supplierName,
      key: key.optional(),
      field: fieldName.optional(),
      onlySupplierChanged: z.boolean().optional(),
    }),
    status: 202,
    answer: importViewSchema,
  },
  'POST /v1/catalogs/{catalog}/overrides/keep': {
    name: 'keepOverrides',
    summary:
      "Start an import that keeps each override whose supplier's value has changed, as setting it again would",
    needs: 'decide',
    input: input({ catalog, supplier: supplierName, key: key.optional(), field: fieldName.optional() }),
    status: 202,
    answer: importViewSchema,
  },
  'POST /v1/catalogs/{catalog}/renames': {
    name: 'renameItem',
    summary: 'Start an import that gives one item another key',
    needs: 'decide',
    input: input({ catalog, supplier: supplierName, key, to: key }),
    status: 202,
    answer: importViewSchema,
  },
} as const satisfies RouteTable;
