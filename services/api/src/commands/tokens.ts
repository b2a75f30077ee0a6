import { extendToken, issueToken, tokenOf, tokensOf, withdrawToken } from '@feedwright/access';
import { loadFeed } from '@feedwright/catalog';
import { millisecondsOf, Refusal, ROLE_PERMISSIONS } from '@feedwright/contracts';
import { audit } from './audit';
import { command } from './command';

const LIFETIME_MAX = '3650d';

function lifetimeOf(expiresIn: string): number {
  const lifetimeMs = millisecondsOf(expiresIn);
  if (lifetimeMs > 0 && lifetimeMs <= millisecondsOf(LIFETIME_MAX)) return lifetimeMs;
  throw new Refusal('request.invalid', `A token lasts between 1s and ${LIFETIME_MAX}.`);
}

export const whoami = command('GET /v1/whoami', async ({ database, caller }) => {
  const { tenant, actor, role, feed } = caller;
  const token = await tokenOf(database, caller);
  return {
    tenant,
    name: actor.name,
    role,
    feed,
    permissions: [...ROLE_PERMISSIONS[role]],
    token: token && { id: token.id, expiresAt: token.expiresAt },
  };
});

export const createToken = command(
  'POST /v1/tokens',
  async ({ database, caller }, { expiresIn, ...token }) => {
    if ((token.role === 'supplier') !== (token.feed !== undefined)) {
      throw new Refusal(
        'request.invalid',
        "A supplier's token must name its feed, and no other role may name one.",
      );
    }
    const lifetimeMs = lifetimeOf(expiresIn);
    if (token.feed !== undefined) await loadFeed(database, caller.tenant, token.feed);
    return issueToken(database, caller, { ...token, lifetimeMs });
  },
);

export const listTokens = command('GET /v1/tokens', async ({ database, caller }) => ({
  items: await tokensOf(database, caller.tenant),
}));

export const renewToken = command('POST /v1/tokens/{id}/renew', ({ database, caller }, { id, expiresIn }) =>
  database.transaction(async (tx) => {
    await audit(tx, caller, 'renewToken', id);
    return extendToken(tx, caller.tenant, id, lifetimeOf(expiresIn));
  }),
);

export const revokeToken = command('DELETE /v1/tokens/{id}', ({ database, caller }, { id }) =>
  database.transaction((tx) => withdrawToken(tx, caller, id)),
);
