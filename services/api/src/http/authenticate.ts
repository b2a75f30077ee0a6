import { timingSafeEqual } from 'node:crypto';
import { callerOf, digestOf, operatorOf, type Caller } from '@feedwright/access';
import { Refusal } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import type { FastifyRequest } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    caller?: Caller;
  }
}

/** For a process that holds the database credential and calls its own API. It is stored nowhere. */
export interface OperatorCredential {
  secret: string;
  tenant: string;
  /** Recorded as the actor. */
  name?: string;
}

export type Authenticate = (request: FastifyRequest) => Promise<Caller | undefined>;

export function authenticator(db: Queryable, operator: OperatorCredential | undefined): Authenticate {
  return async ({ headers }) => {
    const secret = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
    if (secret === undefined) return undefined;
    const isOperator = operator && timingSafeEqual(digestOf(secret), digestOf(operator.secret));
    return isOperator ? operatorOf(operator.tenant, operator.name) : callerOf(db, secret);
  };
}

export function requireCaller(caller: Caller | undefined): Caller {
  if (caller) return caller;
  throw new Refusal(
    'access.no_token',
    'The token is missing, unknown, expired or revoked. Send one as "Authorization: Bearer".',
  );
}
