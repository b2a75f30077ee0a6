import type { Route } from '@feedwright/contracts';

export type RequestPart = 'path' | 'header' | 'query' | 'body';

export const IDEMPOTENCY_HEADER = 'idempotency-key';

export function splitKey(key: string): { method: string; path: string } {
  const [method = '', path = ''] = key.split(' ');
  return { method, path };
}

export const takesJson = (key: string, route: Route): boolean => key.startsWith('POST') && !route.upload;

/** Where one part of a route's input travels. */
export function requestPartOf(key: string, route: Route, name: string): RequestPart {
  if (key.includes(`{${name}}`)) return 'path';
  if (name === 'idempotencyKey') return 'header';
  return takesJson(key, route) ? 'body' : 'query';
}
