import * as z from 'zod';
import { actionSchema } from './action-schema';
import {
  duration,
  expression,
  fieldName,
  literal,
  percentage,
  plainName,
  sqlName,
  supplierName,
  tableName,
} from './names';
import { catalogSourceSchema, sourceSchema } from './source';

const headers = z.union([literal.transform((header) => [header]), z.array(literal).min(1)]);

const preferSchema = z.union([expression.transform((one) => [one]), z.array(expression).min(1)]);

const columnRules = z.strictObject({
  from: headers.optional().describe("A header, or its alternatives; default: the field's name"),
  at: z
    .string()
    .regex(/^[A-Z]{1,3}$/, 'Write a column letter, such as C')
    .optional(),
  value: literal.optional().describe('The same value for every row'),
  compute: expression.optional().describe("An expression over the inputs and the row's other fields"),
  optional: z.boolean().optional().describe('The file may lack this column'),
  fillDown: z
    .union([z.boolean(), literal])
    // A definition's words arrive as text wherever text is allowed.
    .transform((named) => (/^(true|false)$/i.test(String(named)) ? /^true$/i.test(String(named)) : named))
    .optional()
    .describe('An empty cell takes the value above: always, or while the named column stays the same'),
  onEmpty: z.enum(['keep', 'clear', 'reject']).optional(),
  emptyValues: z.array(literal).optional().describe('Cells that count as empty, such as n/a'),
  map: z.record(z.string(), literal.nullable()).optional().describe('Their value to ours'),
  extract: z.string().optional().describe('A pattern; the value is its first group, or the whole match'),
  split: z.string().min(1).optional().describe('For a list: what stands between its members in a cell'),
  pad: z.int().min(1).max(200).optional().describe('Add leading zeros up to this length'),
  percent: z.enum(['points', 'fraction']).optional().describe('Whether 19% is stored as 19 or as 0.19'),
  round: z
    .union([z.boolean(), z.enum(['half-up', 'half-even', 'down', 'up'])])
    .optional()
    .describe("Round to the field's scale; true means half-up"),
  prefer: preferSchema.optional().describe('Take it from the first offer in this order that has a value'),
  combine: z.enum(['sum', 'min', 'max', 'count']).optional().describe('Work it out from all offers'),
});

const columnSchema = z.union([headers.transform((from): ColumnRules => ({ from })), columnRules]);

const inputRules = columnRules.extend({
  type: z
    .enum(['text', 'integer', 'decimal', 'boolean', 'date', 'timestamp', 'gtin'])
    .optional()
    .describe('Default: text'),
  required: z.boolean().optional().describe('An empty cell rejects the row'),
  scale: z.int().min(0).max(30).optional(),
  min: literal.optional(),
  max: literal.optional(),
  pattern: z.string().optional(),
});

const inputSchema = z.union([headers.transform((from): InputRules => ({ from })), inputRules]);

const lookupSchema = z.union([
  z.strictObject({ values: z.record(z.string(), literal).describe('Each key with its value') }),
  z.strictObject({
    table: tableName,
    match: sqlName.describe('The column that holds the keys'),
    value: sqlName.describe('The column that holds the values'),
    tenantColumn: sqlName.optional(),
  }),
]);

export const fileSettingsSchema = z.strictObject({
  encoding: z.string().optional().describe('Used when the file has no byte order mark; default: UTF-8'),
  delimiter: z.string().min(1).optional(),
  quote: z.string().max(1).optional().describe('Default: ". An empty string switches quoting off'),
  escape: z
    .string()
    .length(1)
    .optional()
    .describe('What stands before a quote inside a quoted cell, if not a second quote'),
  decimal: z.enum(['.', ',']).optional(),
  dateOrder: z.enum(['dmy', 'mdy', 'ymd']).optional(),
  timeZone: z
    .string()
    .optional()
    .describe('Such as Europe/Berlin: for times that name no offset, and for the day of those that do'),
  sheet: z
    .union([literal, z.array(literal).min(1)])
    .optional()
    .describe("A name, a pattern with * and ?, or a list of them, in which '!Notes' leaves a sheet out"),
  headerRow: z.int().min(0).optional().describe('Counted from 1; 0 when the file has no header'),
  headerRows: z
    .int()
    .min(1)
    .max(10)
    .optional()
    .describe('How many rows the header takes; its parts are joined as Price / Net'),
  records: z.string().optional().describe('XML and JSON: the path to each record'),
});

const eachSchema = z.strictObject({
  split: headers.optional().describe('A record for each part of this column, as $value and $index'),
  by: z.string().min(1).optional().describe('What stands between the parts'),
  columns: z
    .record(z.string(), headers)
    .optional()
    .describe('A record for each of these cells that is not empty, as $name and $value'),
  path: z.string().min(1).optional().describe('XML and JSON: a record for each element at this path'),
  optional: z.boolean().optional().describe('A file that lacks it leaves the catalog alone'),
});

/** How a row becomes one catalog's records. */
const recordSettings = {
  columns: z
    .record(fieldName, columnSchema)
    .optional()
    .describe('Default: all but shop fields, by their names'),
  inputs: z
    .record(fieldName, inputSchema)
    .optional()
    .describe('Values that expressions use, and that are never stored'),
  where: expression.optional().describe('Rows for which this is not true are ignored'),
  previousKey: z
    .union([headers, z.record(fieldName, headers)])
    .optional()
    .describe("The column in which the supplier names an item's old key, or one for each field of the key"),
  each: eachSchema.optional().describe('Makes several records of one row'),
};

const onDuplicateSchema = z.enum(['reject', 'first', 'last', 'merge']);

const missingSchema = z.strictObject({
  afterFiles: z.int().min(1).default(1),
  set: z.record(fieldName, literal.nullable()).default({}),
  delete: z.boolean().optional().describe('In a catalog with belongsTo: delete the row of a missing item'),
});

const maxJumpSchema = z.record(
  fieldName,
  z.string().regex(/^(\d+(\.\d+)?%|off)$/, 'Write a percentage, such as 50%, or off'),
);

// Without defaults in the schema, so that a feed of an earlier release keeps its basis.
const asideGuards = {
  onJump: z
    .enum(['hold', 'set-aside'])
    .optional()
    .describe('Whether a value that jumps holds the file, or only its item. Default: hold'),
  maxSetAside: percentage.optional().describe('With more such items, the file is held anyway. Default: 10%'),
};

const partSchema = z.strictObject({
  ...recordSettings,
  onDuplicate: onDuplicateSchema.optional().describe('Default: merge if the feed merges, and else reject'),
  missing: missingSchema.optional(),
  guards: z
    .strictObject({ maxMissing: percentage, maxRejected: percentage, maxJump: maxJumpSchema, ...asideGuards })
    .partial()
    .optional()
    .describe("Default: the feed's, except for maxJump"),
});

export const feedSchema = z.strictObject({
  catalog: plainName,
  supplier: supplierName.optional().describe("Default: the feed's name"),
  mode: z.enum(['snapshot', 'partial']).describe("snapshot: each file is the supplier's whole catalog"),
  enabled: z.boolean().optional().describe('false pauses it: no file is fetched or taken'),
  renamedFrom: plainName.optional().describe('Its name until now. It keeps its supplier, imports and tokens'),
  operation: z.enum(['upsert', 'insert', 'update']).default('upsert'),
  ...recordSettings,
  lookups: z.record(plainName, lookupSchema).optional().describe('Tables of values for lookup(name, key)'),
  file: fileSettingsSchema.prefault({}),
  ignoreRows: z
    .strictObject({
      empty: headers.optional().describe('Ignore a row in which all of these columns are empty'),
      matching: z
        .record(z.string(), z.string())
        .optional()
        .describe('Ignore a row whose column matches a pattern'),
    })
    .optional(),
  onInvalid: z.enum(['reject', 'skip']).default('reject'),
  onDuplicate: onDuplicateSchema.default('reject'),
  missing: missingSchema.prefault({}),
  guards: z
    .strictObject({
      maxMissing: percentage.default('10%'),
      maxRejected: percentage.default('10%'),
      maxJump: maxJumpSchema.default({}),
      ...asideGuards,
    })
    .prefault({}),
  also: z.record(plainName, partSchema).optional().describe('Other catalogs that the same file fills'),
  approval: z.enum(['manual', 'auto']).default('manual'),
  batchRows: z.int().min(1).optional().describe('Default: one transaction'),
  action: actionSchema.optional().describe('For a delta file: the column that says what each row does'),
  source: z.union([sourceSchema, catalogSourceSchema]).optional(),
  prefer: preferSchema.optional().describe('Of the offers with one key, the lowest by these wins'),
  expectEvery: duration.optional().describe('The feed is late when no file has come for this long'),
  frozenAfter: z
    .int()
    .min(2)
    .max(1_000_000)
    .optional()
    .describe('Files in a row with the same content; default: 3'),
});

export type ColumnRules = z.output<typeof columnRules>;
export type FileSettings = z.output<typeof fileSettingsSchema>;
export type FeedDefinition = z.output<typeof feedSchema>;
export type InputRules = z.output<typeof inputRules>;
export type LookupDefinition = z.output<typeof lookupSchema>;
