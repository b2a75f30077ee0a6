import * as z from 'zod';
import { expression, fieldName, literal, plainName, sqlName, supplierName, tableName } from './names';

const common = {
  owner: z.enum(['supplier', 'shared', 'shop']).default('supplier').describe('Who may write the field'),
  required: z.boolean().optional().describe('An empty cell rejects the row'),
  column: sqlName.optional().describe("The column of an existing table, if not the field's name"),
  description: z.string().optional(),
  renamedFrom: fieldName
    .optional()
    .describe('Its name until now. It keeps its values, overrides and history'),
};
const bounds = { min: literal.optional(), max: literal.optional() };
const lookupTable = z.strictObject({
  table: tableName,
  match: sqlName.describe('The column that holds what suppliers send'),
  id: sqlName.default('id').describe('The column whose value the catalog stores'),
  tenantColumn: sqlName.optional(),
  onMissing: z
    .enum(['reject', 'create'])
    .optional()
    .describe('What a key that no row has does; default: reject'),
});

export const fieldSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('text'),
    ...common,
    pattern: z.string().optional().describe('A regular expression that the value must match'),
    minLength: z.int().min(1).optional(),
    maxLength: z.int().min(1).optional(),
    caseInsensitive: z.boolean().optional().describe('In a key: a-1 and A-1 are the same item'),
  }),
  z.strictObject({ type: z.literal('integer'), ...common, ...bounds }),
  z.strictObject({
    type: z.literal('decimal'),
    ...common,
    ...bounds,
    scale: z.int().min(0).max(30).optional().describe('Digits after the decimal point'),
  }),
  z.strictObject({ type: z.literal('boolean'), ...common }),
  z.strictObject({ type: z.literal('date'), ...common, ...bounds }),
  z.strictObject({ type: z.literal('timestamp'), ...common, ...bounds }),
  z.strictObject({ type: z.literal('enum'), ...common, values: z.array(literal).min(1) }),
  z.strictObject({ type: z.literal('gtin'), ...common }),
  z.strictObject({
    type: z.literal('list'),
    ...common,
    of: z
      .enum(['text', 'integer', 'decimal', 'boolean', 'date', 'timestamp', 'enum', 'gtin'])
      .describe("Each member's type, whose settings stand beside this"),
    ...bounds,
    scale: z.int().min(0).max(30).optional(),
    pattern: z.string().optional(),
    minLength: z.int().min(1).optional(),
    maxLength: z.int().min(1).optional(),
    values: z.array(literal).min(1).optional(),
  }),
  z.strictObject({
    type: z.literal('reference'),
    ...common,
    to: z.union([plainName, lookupTable]).describe('A catalog, or a lookup table'),
  }),
]);

export const catalogSchema = z.strictObject({
  table: z
    .strictObject({
      name: tableName,
      idColumn: sqlName
        .optional()
        .describe('The generated id that references to this catalog store; default: they store the key'),
      supplierColumn: sqlName.optional(),
      supplierIds: z
        .record(supplierName, z.union([z.int(), z.string().min(1)]).transform(String))
        .optional()
        .describe("What supplierColumn holds for each supplier, if not the supplier's name"),
      supplier: supplierName
        .optional()
        .describe("Instead of supplierColumn, when the table holds one supplier's items"),
      activeColumn: sqlName.optional(),
      tenantColumn: sqlName.optional(),
      tenantSetting: z
        .string()
        .regex(/^[a-z_]\w*\.[a-z_]\w*$/i, 'Write a setting with a dot, such as app.tenant')
        .optional()
        .describe('The setting that row-level security reads the tenant from; default: feedwright.tenant'),
    })
    .optional()
    .describe('An existing table; without this Feedwright creates one'),
  belongsTo: fieldName
    .optional()
    .describe("The reference to each item's parent, whose supplier and tenant the item takes"),
  key: z.array(fieldName).min(1).describe('The fields that identify an item of one supplier'),
  identifyBy: fieldName
    .optional()
    .describe('A field, such as the GTIN, by which a new key is found to be that of a stored item'),
  publish: z.array(fieldName).default([]).describe('The fields whose values events may carry'),
  publishing: z
    .enum(['in-place', 'switch'])
    .optional()
    .describe('How a rewrite of most of a created table is committed; default: in-place'),
  fields: z.record(fieldName, fieldSchema),
  rules: z.array(expression).default([]).describe("Expressions over an item's fields that must not be false"),
});

export type Field = z.output<typeof fieldSchema>;
export type LookupTable = z.output<typeof lookupTable>;
export type CatalogDefinition = z.output<typeof catalogSchema>;
