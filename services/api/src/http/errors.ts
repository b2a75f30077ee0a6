import { STATUS_CODES } from 'node:http';
import { BlobUnreadable } from '@feedwright/blobs';
import { Refusal, REFUSAL_STATUS, type ErrorBody } from '@feedwright/contracts';
import { CommitUnknown, safeMessageOf, sqlStateOf, UNTRANSLATABLE_CHARACTER } from '@feedwright/database';
import type { FastifyReply } from 'fastify';
import type { Logger } from 'pino';

type Answer = Pick<ErrorBody, 'status' | 'code' | 'detail' | 'mistakes'>;

/** How long the rest of a refused upload is read, so that its sender gets the answer and not a reset. */
const LINGER_MS = 5_000;

export function sendError(reply: FastifyReply, error: unknown, log: Logger): void {
  const { raw, routeOptions } = reply.request;
  const expected = expectedAnswer(error);
  if (!expected && !reply.raw.destroyed) log.error({ err: error, route: routeOptions.url }, 'request failed');
  const answer = expected ?? unexpectedAnswer(error, reply.request.caller?.role === 'operator');

  if (answer.status === 401) reply.header('www-authenticate', 'Bearer');
  if (!raw.complete) {
    raw.resume();
    setTimeout(() => raw.complete || raw.destroy(), LINGER_MS).unref();
  }
  const body: ErrorBody = { type: 'about:blank', title: STATUS_CODES[answer.status] ?? 'Error', ...answer };
  void reply.status(answer.status).type('application/problem+json').send(body);
}

function expectedAnswer(error: unknown): Answer | undefined {
  if (error instanceof Refusal)
    return {
      status: REFUSAL_STATUS[error.code],
      code: error.code,
      detail: error.message,
      mistakes: error.mistakes,
    };
  if (error instanceof BlobUnreadable && error.reason === 'missing') {
    return expectedAnswer(new Refusal('data.expired', 'The files of this import are no longer kept.'));
  }
  if (error instanceof Error && sqlStateOf(error) === UNTRANSLATABLE_CHARACTER) {
    const detail = `The request holds a character that the database cannot store: ${error.message}.`;
    return expectedAnswer(new Refusal('request.invalid', detail));
  }
  // Fastify's own: a body that is too large, is not JSON, or has the wrong media type.
  if (
    error instanceof Error &&
    'statusCode' in error &&
    typeof error.statusCode === 'number' &&
    error.statusCode < 500
  ) {
    return { status: error.statusCode, code: 'request.invalid', detail: error.message };
  }
  return undefined;
}

/** Only the operator learns the cause, which may name paths and hosts. */
function unexpectedAnswer(error: unknown, isOperator: boolean): Answer {
  if (error instanceof CommitUnknown) {
    const detail =
      'The connection to the database was lost, so this may or may not have been recorded. Repeat it with the same idempotency key, or look.';
    return { status: 503, code: 'outcome.unknown', detail };
  }
  const detail = isOperator ? safeMessageOf(error) : "The server failed. Its operator's log has the cause.";
  return { status: 500, code: 'internal', detail };
}
