import * as z from 'zod';
import { importEventSchema, recordedEventSchema } from '../import-events';
import { jsonValue } from '../item-events';
import { problemSchema } from '../problems';
import { publishedEventSchema } from '../published-events';

export type JsonSchema = z.core.JSONSchema.BaseSchema;

function toJsonSchema(title: string, schema: z.ZodType): JsonSchema {
  const converted = z.toJSONSchema(schema, {
    target: 'draft-7',
    // A reader must accept properties that it does not know yet.
    io: 'input',
    override({ zodSchema, jsonSchema }) {
      // New problem codes arrive with any release.
      if (zodSchema === problemSchema.shape.code) delete jsonSchema.enum;
      // One list of types, as in the released schemas. Zod's typings know only a single one.
      if (zodSchema === jsonValue && jsonSchema.anyOf) {
        Object.assign(jsonSchema, { type: jsonSchema.anyOf.map(({ type }) => type) });
        delete jsonSchema.anyOf;
      }
      if (jsonSchema.format) delete jsonSchema.pattern;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return { title, ...converted };
}

/** What subscribers receive, by type. */
export function publishedSchemas(): Record<string, JsonSchema> {
  return Object.fromEntries(
    publishedEventSchema.options.flatMap(({ shape }) => {
      const types = 'options' in shape.type ? shape.type.options : [shape.type.value];
      return types.map((type) => [type, toJsonSchema(type, z.object({ ...shape, type: z.literal(type) }))]);
    }),
  );
}

/** What the journal stores and the services exchange, by type and version. */
export function pipelineSchemas(): Record<string, JsonSchema> {
  return Object.fromEntries(
    importEventSchema.options.map((event) => {
      const name = `${event.shape.type.value}.v${event.shape.version.value}`;
      return [name, toJsonSchema(name, recordedEventSchema.extend({ event }))];
    }),
  );
}
