import { issueToken, tokensOf, withdrawToken } from '@feedwright/access';
import { loadFeed } from '@feedwright/catalog';
import { millisecondsOf, Refusal, ROLE_PERMISSIONS } from '@feedwright/contracts';
import { command } from './command';

const LIFETIME_MAX = '3650d';

export const whoami = command('GET /v1/whoami', async ({ caller: { tenant, actor, role, feed } }) => ({
  tenant,
  name: actor.name,
  role,
  feed,
  permissions: [...ROLE_PERMISSIONS[role]],
}));

export const createToken = command(
  'POST /v1/tokens',
  async ({ database, caller }, { expiresIn, ...token }) => {
    if ((token.role === 'supplier') !== (token.feed !== undefined)) {
      throw new Refusal(
        'request.invalid',
        "A supplier's token must name its feed, and no other role may name one.",
      );
    }
    const lifetimeMs = millisecondsOf(expiresIn);
    if (lifetimeMs === 0 || lifetimeMs > millisecondsOf(LIFETIME_MAX)) {
      throw new Refusal('request.invalid', `A token lasts between 1s and ${LIFETIME_MAX}.`);
    }
    if (token.feed !== undefined) await loadFeed(database, caller.tenant, token.feed);
    return issueToken(database, caller, { ...token, lifetimeMs });
  },
);

export const listTokens = command('GET /v1/tokens', async ({ database, caller }) => ({
  items: await tokensOf(database, caller.tenant),
}));

export const revokeToken = command('DELETE /v1/tokens/{id}', ({ database, caller }, { id }) =>
  withdrawToken(database, caller, id),
);
