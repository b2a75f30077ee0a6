import type { Mistake } from './api/route';

/** Why a command was refused, with the HTTP status that says so. */
export const REFUSAL_STATUS = {
  'request.invalid': 400,
  'access.no_token': 401,
  'access.forbidden': 403,
  not_found: 404,
  'request.wrong_method': 405,
  'idempotency.conflict': 409,
  'definition.moved': 409,
  'definition.unconfirmed': 409,
  'feed.paused': 409,
  'import.wrong_status': 409,
  'plan.stale': 409,
  'plan.held': 409,
  'cursor.expired': 410,
  'cursor.lost': 410,
  'data.expired': 410,
  'upload.too_large': 413,
  'definition.invalid': 422,
  'file.unreadable': 422,
  'request.too_many': 429,
  'source.failed': 502,
  'database.newer': 503,
  'database.busy': 503,
} as const;
export type RefusalCode = keyof typeof REFUSAL_STATUS;

/** A command that cannot be carried out as given. Nothing has changed, and the message is safe to show. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    /** Of a definition, for an editor to show each at its place. */
    readonly mistakes?: Mistake[],
  ) {
    super(message);
  }
}
