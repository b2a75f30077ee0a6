import { Refusal, type Route } from '@feedwright/contracts';
import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { IDEMPOTENCY_HEADER, requestPartOf, takesJson } from './placement';

const ISSUES_SHOWN_MAX = 10;

/** Gathers a route's input from path, header, query and body, and checks it. */
export function readInput(key: string, route: Route, request: FastifyRequest): object {
  const { shape } = route.input;
  const body = takesJson(key, route) && request.body !== undefined ? request.body : {};
  const parts = new Map(entriesOf(request.params));

  for (const [place, source] of [
    ['query', request.query],
    ['body', body],
  ] as const) {
    for (const [name, value] of entriesOf(source)) {
      const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
      if (!schema || requestPartOf(key, route, name) !== place) {
        throw new Refusal('request.invalid', `"${name}" is not a part of this request's ${place}.`);
      }
      parts.set(name, place === 'query' ? fromQuery(schema, value) : value);
    }
  }
  if ('idempotencyKey' in shape) parts.set('idempotencyKey', request.headers[IDEMPOTENCY_HEADER]);

  const { data, error } = route.input.safeParse(Object.fromEntries(parts));
  if (data) return data;
  const issues = error.issues
    .slice(0, ISSUES_SHOWN_MAX)
    .map(({ path, message }) => `${path.join('.')}: ${message}.`);
  throw new Refusal('request.invalid', issues.join(' '));
}

function entriesOf(source: unknown): [string, unknown][] {
  if (typeof source === 'object' && source !== null && !Array.isArray(source)) return Object.entries(source);
  throw new Refusal('request.invalid', 'The body must be a JSON object.');
}

/** A query has only text. What does not spell the wanted type is left for the schema to refuse. */
function fromQuery(schema: z.core.$ZodType, value: unknown): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault)
    return fromQuery(schema.unwrap(), value);
  if (schema instanceof z.ZodArray) return [value].flat();
  if (schema instanceof z.ZodBoolean && (value === 'true' || value === 'false')) return value === 'true';
  if (schema instanceof z.ZodNumber && /^-?\d+(\.\d+)?$/.test(String(value))) return Number(value);
  return value;
}
