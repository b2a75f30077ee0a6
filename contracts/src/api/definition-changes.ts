import * as z from 'zod';
import { definitionKind, definitionSchema, plainName } from '../definition';
import { actorSchema } from '../import-events';
import { rehearsalSchema } from './rehearsal';
import { input, pageOf, paging, shortText, storableText, type RouteTable } from './route';

const action = z.enum(['created', 'updated', 'renamed', 'removed', 'unchanged']);

const settingChangeSchema = z.object({
  path: z.array(z.string()).describe('Such as columns, price, from'),
  old: z.unknown().optional().describe('Absent if the setting is new'),
  new: z.unknown().optional().describe('Absent if the setting is gone'),
});
export type SettingChange = z.output<typeof settingChangeSchema>;

const lossSchema = z.object({
  name: z.string().describe('What `confirm` must name'),
  message: z.string(),
});
export type Loss = z.output<typeof lossSchema>;

export const definedSchema = z.object({
  kind: definitionKind,
  name: z.string(),
  version: z.int(),
  changed: z.boolean(),
  action,
  renamedFrom: z.string().optional(),
  differences: z.array(settingChangeSchema).describe('From the version before, if there is one'),
  notes: z.array(z.string()),
  losses: z.array(lossSchema),
  sql: z
    .array(z.string())
    .describe("What was run on a catalog's table, such as altering it or installing its trigger"),
});
export type Defined = z.output<typeof definedSchema>;

const outcomeSchema = z.object({
  dryRun: z.boolean(),
  defined: z.array(definedSchema),
  unconfirmed: z.array(z.string()).describe('With dryRun: the names that `confirm` still lacks'),
  rehearsals: z.array(rehearsalSchema).describe('With dryRun: one for each feed that the change affects'),
  passes: z
    .boolean()
    .describe(
      'False if a loss is unconfirmed, or the last file of a feed that is not paused would be rejected',
    ),
});
export type DefinitionOutcome = z.output<typeof outcomeSchema>;

const definitionFileSchema = z.strictObject({ name: shortText, text: storableText });
export type DefinitionFile = z.output<typeof definitionFileSchema>;

const placeholderSchema = z.strictObject({
  value: storableText,
  shown: storableText.describe('Such as ${ACME_KEY}, or a whole setting that has it'),
});
export type Placeholder = z.output<typeof placeholderSchema>;

const versionsByName = z.record(plainName, z.int().min(0)).optional();
const basedOnSchema = z.strictObject({
  catalogs: versionsByName,
  feeds: versionsByName,
  subscribers: versionsByName,
});
export type BasedOn = z.output<typeof basedOnSchema>;

const versionSchema = z.object({
  version: z.int(),
  at: z.iso.datetime(),
  by: actorSchema,
  action,
  renamedFrom: z.string().optional(),
  differences: z.array(settingChangeSchema),
  definition: z.unknown().describe('With secrets hidden; null for a removal'),
});
export type DefinitionVersion = z.output<typeof versionSchema>;

const consent = {
  dryRun: z.boolean().default(false).describe('Say what would happen, and change nothing'),
  confirm: z.array(shortText).default([]).describe('The name of each loss that is meant'),
};
const change = { needs: 'administer', answer: outcomeSchema } as const;
const versions = {
  summary: 'Every version, newest first, with who saved it and what it changed',
  needs: 'administer',
  answer: pageOf(versionSchema),
} as const;

export const DEFINITION_CHANGE_ROUTES = {
  'POST /v1/definition': {
    ...change,
    name: 'define',
    summary: 'Create or update catalogs, feeds and subscribers, all of them or none',
    input: input({
      text: storableText.optional().describe('YAML or JSON'),
      files: z.array(definitionFileSchema).min(1).max(10_000).optional().describe('Instead of `text`'),
      placeholders: z
        .array(placeholderSchema)
        .default([])
        .describe('Values that versions, differences, file names and messages must not show'),
      basedOn: basedOnSchema
        .optional()
        .describe('For an editor: refuse unless these are still the versions. 0 means that there is none'),
      prune: z.boolean().default(false).describe('Remove the feeds and subscribers that it does not name'),
      rehearse: z.array(plainName).default([]).describe('With dryRun: these feeds too, changed or not'),
      rehearseOn: z
        .uuid()
        .optional()
        .describe('The import whose file and corrections those feeds get, instead of their last'),
      ...consent,
    }),
  },
  'POST /v1/definition/check': {
    name: 'checkDefinition',
    summary: "Find a definition's mistakes without trying it, and give it back with its defaults",
    needs: 'administer',
    input: input({ text: storableText.describe('YAML or JSON') }),
    answer: definitionSchema,
  },
  'POST /v1/rehearsals': {
    ...change,
    name: 'rehearseUpload',
    summary: 'A dry run of a definition, with its feeds tried on the uploaded file. Nothing is kept',
    upload: true,
    input: input({
      fileName: shortText.default('upload'),
      definitionBytes: z
        .int()
        .min(1)
        .max(2 ** 20)
        .describe('The body is so many bytes of a definition, and then the file'),
    }),
  },
  'DELETE /v1/feeds/{feed}': {
    ...change,
    name: 'removeFeed',
    summary: 'Remove a feed. Its items and its past imports stay',
    input: input({ feed: plainName, ...consent }),
  },
  'DELETE /v1/catalogs/{catalog}': {
    ...change,
    name: 'removeCatalog',
    summary: 'Remove a catalog that nothing uses, with its history. Its table stays',
    input: input({ catalog: plainName, ...consent }),
  },
  'GET /v1/catalogs/{catalog}/versions': {
    ...versions,
    name: 'listCatalogVersions',
    input: input({ catalog: plainName, ...paging }),
  },
  'GET /v1/feeds/{feed}/versions': {
    ...versions,
    name: 'listFeedVersions',
    input: input({ feed: plainName, ...paging }),
  },
  'GET /v1/subscribers/{subscriber}/versions': {
    ...versions,
    name: 'listSubscriberVersions',
    input: input({ subscriber: plainName, ...paging }),
  },
} as const satisfies RouteTable;
