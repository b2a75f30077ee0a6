import * as z from 'zod';
import {
  catalogSchema,
  definitionSchema,
  feedSchema,
  fieldOfFile,
  fileSettingsSchema,
  plainName,
} from '../definition';
import { definedSchema, DEFINITION_CHANGE_ROUTES } from './definition-changes';
import { importEntrySchema } from './import-view';
import { input, listOf, shortText, storableText, type RouteTable } from './route';

const catalogViewSchema = z.object({ name: z.string(), version: z.int(), definition: catalogSchema });
export type CatalogView = z.output<typeof catalogViewSchema>;

const feedViewSchema = z.object({
  name: z.string(),
  version: z.int(),
  catalog: z.string(),
  supplier: z.string(),
  definition: feedSchema,
  recentImports: z.array(importEntrySchema).describe('Newest first'),
});
export type FeedView = z.output<typeof feedViewSchema>;

const doubtSchema = z.object({
  about: z.enum(['reading', 'key', 'type', 'rows']),
  message: z.string(),
  stops: z.boolean().describe('It must be settled before the file is imported as it is meant'),
});
export type Doubt = z.output<typeof doubtSchema>;

const draftSchema = z.object({
  yaml: z.string().describe('A commented definition that imports this file as it stands'),
  definition: definitionSchema.describe('The same, parsed'),
  doubts: z.array(doubtSchema).describe('What its comments warn of'),
  sample: z.object({
    format: z.string(),
    encoding: z.string().optional(),
    delimiter: z.string().optional(),
    sheets: z.array(z.string()),
    sheet: z.string().optional(),
    headerRow: z.int().optional(),
    headerRows: z.int().optional(),
    headers: z.array(z.string()),
    rows: z.array(z.array(z.string())).describe('The first records'),
  }),
  matches: z
    .array(z.object({ field: z.string(), header: z.string(), exact: z.boolean() }))
    .describe('With `catalog`: the column that seems to fit each of its fields'),
});
export type Draft = z.output<typeof draftSchema>;

const drafting = {
  key: z.array(shortText).default([]).describe('The columns that identify an item; default: a guess'),
  catalog: plainName.optional().describe("Suggest columns for this catalog's fields"),
  flat: z.boolean().default(false).describe('One catalog, even if the file has variants or images'),
  sheet: shortText.optional(),
  headerRow: z.int().min(0).optional(),
  headerRows: z.int().min(1).max(10).optional(),
  encoding: shortText.optional(),
  delimiter: shortText.optional(),
  records: shortText.optional(),
  ...fileSettingsSchema.pick({ escape: true, decimal: true, dateOrder: true }).shape,
};

export const DEFINITION_ROUTES = {
  ...DEFINITION_CHANGE_ROUTES,
  'GET /v1/definition': {
    name: 'readDefinition',
    summary: 'Everything that is defined, or one feed with its catalog',
    needs: 'administer',
    input: input({ feed: plainName.optional() }),
    download: ['yaml'],
  },
  'GET /v1/definition/schema': {
    name: 'readDefinitionSchema',
    summary: 'The JSON Schema of a definition, for editors',
    needs: 'identify',
    input: input({}),
    answer: z.record(z.string(), z.unknown()),
  },
  'POST /v1/drafts': {
    name: 'draftFromFile',
    summary: 'Sample a file and draft a definition for it. Nothing is kept',
    needs: 'administer',
    upload: true,
    input: input({
      fileName: shortText.default('upload'),
      ...drafting,
    }),
    answer: draftSchema,
  },
  'GET /v1/imports/{id}/draft': {
    name: 'draftFromImport',
    summary: "Sample an import's file and draft a definition for it",
    needs: 'administer',
    input: input({ id: z.uuid(), ...drafting }),
    answer: draftSchema,
  },
  'GET /v1/catalogs': {
    name: 'listCatalogs',
    summary: 'List catalogs',
    needs: 'read',
    input: input({}),
    answer: listOf(catalogViewSchema),
  },
  'POST /v1/catalogs/{catalog}/release': {
    name: 'releaseCatalog',
    summary: "Remove Feedwright's trigger from the table, until the catalog is next defined",
    needs: 'operate',
    input: input({ catalog: plainName }),
    answer: z.object({ sql: z.array(z.string()) }),
  },
  'GET /v1/feeds': {
    name: 'listFeeds',
    summary: 'List feeds, each with its latest imports',
    needs: 'read',
    input: input({ recent: z.int().min(0).max(100).default(12) }),
    answer: listOf(feedViewSchema),
  },
  'GET /v1/feeds/{feed}/template': {
    name: 'downloadTemplate',
    summary: 'An empty workbook for the supplier to fill in',
    needs: 'follow',
    input: input({ feed: plainName }),
    download: ['xlsx'],
  },
  'POST /v1/feeds/{feed}/value-map': {
    name: 'saveValueMap',
    summary: "Add a repeated correction to a column's `map`, as a new version of the feed",
    needs: 'administer',
    input: input({ feed: plainName, field: fieldOfFile, from: shortText, value: storableText.nullable() }),
    answer: definedSchema,
  },
} as const satisfies RouteTable;
