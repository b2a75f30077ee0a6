import { createHash, randomBytes } from 'node:crypto';
import { Refusal, type Actor, type Token, type TokenRole } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { may, operatorOf, type Caller } from './caller';

const SECRET_BYTES = 32;

/** The prefix lets secret scanners recognise one. */
export const newSecret = (): string => `fw_${randomBytes(SECRET_BYTES).toString('base64url')}`;

/** Secrets are random and long, so a slow hash would add nothing. */
export const digestOf = (secret: string): Buffer => createHash('sha256').update(secret).digest();

const iso = (column: string): string => `to_char(${column}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;
const COLUMNS = `
  id, name, role, feed, ${iso('created_at')} AS "createdAt", created_by->>'name' AS "createdBy",
  ${iso('expires_at')} AS "expiresAt", ${iso('revoked_at')} AS "revokedAt", revoked_by->>'name' AS "revokedBy"`;
const IS_LIVE = 'revoked_at IS NULL AND expires_at > clock_timestamp()';

const ISSUE = `
  INSERT INTO feedwright.tokens (tenant, created_by, name, role, feed, digest, expires_at)
  VALUES ($1, $2, $3, $4, $5, $6, now() + make_interval(secs => $7::float8 / 1000))
  RETURNING ${COLUMNS}`;

export async function issueToken(
  db: Queryable,
  { tenant, actor }: Caller,
  { name, role, feed, lifetimeMs }: { name: string; role: TokenRole; feed?: string; lifetimeMs: number },
): Promise<Token & { token: string }> {
  const token = newSecret();
  return {
    ...(await db.one<Token>(ISSUE, [tenant, actor, name, role, feed, digestOf(token), lifetimeMs])),
    token,
  };
}

const LIST = `SELECT ${COLUMNS} FROM feedwright.tokens WHERE tenant = $1 ORDER BY created_at`;

export const tokensOf = (db: Queryable, tenant: string): Promise<Token[]> => db.rows(LIST, [tenant]);

const REVOKE = `
  UPDATE feedwright.tokens SET revoked_at = coalesce(revoked_at, now()), revoked_by = coalesce(revoked_by, $3)
  WHERE tenant = $1 AND id = $2
  RETURNING ${COLUMNS}`;

const LIVE_ADMINS = `SELECT id FROM feedwright.tokens WHERE tenant = $1 AND role = 'admin' AND ${IS_LIVE}`;
// Two administrators who withdraw each other at once must take turns, or each would count on the other.
const TAKE_TURNS = `SELECT pg_advisory_xact_lock(hashtextextended('feedwright.tokens ' || $1, 0))`;

/** Only the operator, who needs no token, may withdraw the last administrator's. */
export async function withdrawToken(tx: Queryable, caller: Caller, id: string): Promise<Token> {
  const { tenant, actor } = caller;
  await tx.run(TAKE_TURNS, [tenant]);
  const token = await tx.first<Token>(REVOKE, [tenant, id, actor]);
  if (!token) throw new Refusal('not_found', `There is no token ${id}.`);
  if (may(caller, 'operate') || (await tx.first(LIVE_ADMINS, [tenant]))) return token;
  throw new Refusal(
    'request.invalid',
    'This is the last administrator, so nobody could let people in any more. Add another administrator first.',
  );
}

const RENEW = `
  UPDATE feedwright.tokens SET expires_at = greatest(expires_at, now() + make_interval(secs => $3::float8 / 1000))
  WHERE tenant = $1 AND id = $2 AND ${IS_LIVE}
  RETURNING ${COLUMNS}`;

/** A token that has ended stays so, since its secret may no longer be guarded. */
export async function extendToken(
  db: Queryable,
  tenant: string,
  id: string,
  lifetimeMs: number,
): Promise<Token> {
  const token = await db.first<Token>(RENEW, [tenant, id, lifetimeMs]);
  if (!token) throw new Refusal('not_found', `There is no token ${id}, or it has expired or been revoked.`);
  return token;
}

const BY_ID = `SELECT ${COLUMNS} FROM feedwright.tokens WHERE id = $1`;

export const tokenOf = async (db: Queryable, { actor }: Pick<Caller, 'actor'>): Promise<Token | undefined> =>
  actor.kind === 'token' ? db.first(BY_ID, [actor.tokenId]) : undefined;

const OF_FEED = `tenant = $1 AND feed = $2`;
const REVOKE_OF_FEED = `UPDATE feedwright.tokens SET revoked_at = now(), revoked_by = $3 WHERE ${OF_FEED} AND ${IS_LIVE}`;
const MOVE = `UPDATE feedwright.tokens SET feed = $3 WHERE ${OF_FEED}`;

/** Or they would open the next feed of that name. Gives their number. */
export const withdrawTokensOfFeed = (
  db: Queryable,
  { tenant, actor }: Caller,
  feed: string,
): Promise<number> => db.run(REVOKE_OF_FEED, [tenant, feed, actor]);

export async function moveTokens(db: Queryable, tenant: string, from: string, to: string): Promise<void> {
  await db.run(MOVE, [tenant, from, to]);
}

const BY_SECRET = `SELECT id, tenant, name, role, feed FROM feedwright.tokens WHERE digest = $1 AND ${IS_LIVE}`;

/** Nobody, for a token that is unknown, expired or revoked. */
export async function callerOf(db: Queryable, secret: string): Promise<Caller | undefined> {
  const token = await db.first<Token & { tenant: string }>(BY_SECRET, [digestOf(secret)]);
  if (!token) return undefined;
  const { id, tenant, name, role, feed } = token;
  return { tenant, role, feed, actor: { kind: 'token', name, tokenId: id } };
}

// The lock makes a revocation wait for a batch in flight, so none commits after the revocation has been answered.
const LOCK_LIVE = `SELECT role FROM feedwright.tokens WHERE tenant = $1 AND id = $2 AND ${IS_LIVE} FOR SHARE`;

/** Whether an approval still stands. Call it in the transaction that applies the plan. */
export async function mayApprove(tx: Queryable, tenant: string, actor: Actor): Promise<boolean> {
  if (actor.kind !== 'token') return actor.kind === 'operator' || actor.kind === 'policy';
  const token = await tx.first<{ role: TokenRole }>(LOCK_LIVE, [tenant, actor.tokenId]);
  return token !== undefined && may(token, 'decide');
}

const ENDED = `SELECT id FROM feedwright.tokens WHERE id = ANY($1) AND NOT (${IS_LIVE})`;

/** Those of the ids whose token has expired or been revoked. */
export async function endedTokens(db: Queryable, ids: readonly string[]): Promise<string[]> {
  return ids.length > 0 ? (await db.tuples<[string]>(ENDED, [ids])).flat() : [];
}

const FIRST_SIGN_IN_MS = 30 * 86_400_000;

/** The secret of a new admin token, if nobody could sign in to this tenant's console otherwise. */
export async function firstSignIn(db: Queryable, tenant: string): Promise<string | undefined> {
  if (await db.first(LIVE_ADMINS, [tenant])) return undefined;
  const first = { name: 'admin', role: 'admin', lifetimeMs: FIRST_SIGN_IN_MS } as const;
  return (await issueToken(db, operatorOf(tenant), first)).token;
}
