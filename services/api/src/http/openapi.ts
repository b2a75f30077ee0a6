import { readFileSync } from 'node:fs';
import {
  CURSOR_HEADER,
  errorSchema,
  importViewSchema,
  MEDIA_TYPES,
  ROLE_PERMISSIONS,
  ROUTES,
  type Route,
} from '@feedwright/contracts';
import { packagePath } from '@feedwright/runtime';
import * as z from 'zod';
import { IDEMPOTENCY_HEADER, requestPartOf, splitKey, takesJson } from './placement';

const NAMED = new Map<z.ZodType, string>([
  [errorSchema, 'Error'],
  [importViewSchema, 'Import'],
]);
const BINARY = { type: 'string', format: 'binary' };

function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema, ...described } = z.toJSONSchema(schema, {
    io,
    // A definition's shorthands are transformed, and JSON Schema cannot say into what.
    unrepresentable: 'any',
    // Answers may gain fields.
    override: ({ jsonSchema }) => {
      if (io === 'output' && jsonSchema.additionalProperties === false)
        delete jsonSchema.additionalProperties;
    },
  });
  return described;
}

const answerSchemaOf = (schema: z.ZodType): object =>
  NAMED.has(schema) ? { $ref: `#/components/schemas/${NAMED.get(schema)}` } : jsonSchemaOf(schema, 'output');

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [key, route] of Object.entries<Route>(ROUTES)) {
    const { method, path } = splitKey(key);
    (paths[path] ??= {})[method.toLowerCase()] = operationOf(key, route);
  }
  const { version } = z
    .object({ version: z.string() })
    .parse(JSON.parse(readFileSync(packagePath('package.json'), 'utf8')));
  return {
    openapi: '3.1.0',
    info: {
      title: 'Feedwright',
      version,
      description: 'The token names the tenant. Errors follow RFC 9457.',
    },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries([...NAMED].map(([schema, name]) => [name, jsonSchemaOf(schema, 'output')])),
    },
  };
}

function operationOf(key: string, route: Route): object {
  const roles = Object.entries(ROLE_PERMISSIONS).flatMap(([role, granted]) =>
    granted.includes(route.needs) ? [role] : [],
  );
  const refusal = {
    description: 'Refused or failed. `code` says why',
    content: { 'application/problem+json': { schema: answerSchemaOf(errorSchema) } },
  };
  return {
    operationId: route.name,
    summary: route.summary,
    description: `Roles: ${roles.join(', ')}.`,
    tags: [key.split('/')[2]],
    ...requestOf(key, route),
    responses: {
      [('status' in route && route.status) || 200]: successOf(route),
      '4XX': refusal,
      '5XX': refusal,
    },
  };
}

function requestOf(key: string, route: Route): object {
  const { properties = {}, required = [] } = jsonSchemaOf(route.input, 'input');
  const parts = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: requestPartOf(key, route, name),
    required: required.includes(name),
    schema,
  }));
  const parameters = parts
    .filter((part) => part.in !== 'body')
    .map((part) => (part.in === 'header' ? { ...part, name: IDEMPOTENCY_HEADER } : part));
  if (route.upload) {
    return { parameters, requestBody: { content: { 'application/octet-stream': { schema: BINARY } } } };
  }
  const inBody = parts.filter((part) => part.in === 'body');
  if (!takesJson(key, route) || inBody.length === 0) return { parameters };
  const schema = {
    type: 'object',
    properties: Object.fromEntries(inBody.map(({ name, schema }) => [name, schema])),
    required: inBody.filter((part) => part.required).map(({ name }) => name),
    additionalProperties: false,
  };
  return {
    parameters,
    requestBody: { required: schema.required.length > 0, content: { 'application/json': { schema } } },
  };
}

function successOf(route: Route): object {
  if ('answer' in route) {
    return { description: 'Done', content: { 'application/json': { schema: answerSchemaOf(route.answer) } } };
  }
  if ('download' in route) {
    return {
      description: 'A file, streamed. If it cannot be finished, the connection is broken',
      ...(route.name === 'exportCatalog' && { headers: { [CURSOR_HEADER]: { schema: { type: 'string' } } } }),
      content: Object.fromEntries(route.download.map((format) => [MEDIA_TYPES[format], {}])),
    };
  }
  const data = {
    type: 'string',
    contentMediaType: 'application/json',
    contentSchema: answerSchemaOf(route.serverSentEvents),
  };
  return {
    description: 'Server-sent events',
    content: { 'text/event-stream': { schema: { type: 'object', properties: { data } } } },
  };
}
