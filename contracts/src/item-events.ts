import * as z from 'zod';

/** Decimals and dates are strings; integers and booleans are JSON's own. */
const keyValue = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export const jsonValue = z
  .union([...keyValue.options, z.array(z.unknown())])
  .describe('An array for a list. Later releases may add types, for new types of field');
export type JsonValue = z.output<typeof jsonValue>;

export const itemEventType = z.enum([
  'feedwright.item.added.v1',
  'feedwright.item.changed.v1',
  'feedwright.item.deactivated.v1',
  'feedwright.item.reactivated.v1',
]);

const key = z.record(z.string(), keyValue);

export const itemEventData = z.object({
  tenant: z.string(),
  catalog: z.string(),
  supplier: z.string(),
  key,
  version: z.int().describe('Rises with each change of this item; drop an event that is not newer'),
  importId: z.uuid().nullable().describe('null for a write from outside Feedwright'),
  fields: z.array(z.string()).describe('The fields that changed'),
  renamedTo: key.optional().describe('On the last event under an old key: the key that the item has now'),
  renamedFrom: key.optional().describe('On the first event under a new key: the key that the item had'),
  values: z.record(z.string(), jsonValue).describe('All published fields, after the change'),
});
export type ItemEventData = z.output<typeof itemEventData>;
