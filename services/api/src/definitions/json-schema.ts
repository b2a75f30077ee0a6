import { definitionSchema } from '@feedwright/contracts';
import * as z from 'zod';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** For editors: the definition as people write it, with defaults left out. */
export function definitionJsonSchema(): JsonSchema {
  return {
    ...z.toJSONSchema(definitionSchema, { io: 'input', target: 'draft-7' }),
    title: 'Feedwright definition',
  };
}
