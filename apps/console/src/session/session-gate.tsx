import { createClient } from '@feedwright/client';
import { QueryClientProvider, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { createCache } from '../api/cache';
import { isRefusal } from '../api/errors';
import { takingHeadStart } from '../api/head-start';
import { Loaded } from '../ui/states';
import { SessionContext } from './session';
import { SignInPage } from './sign-in-page';
import { isWellFormed } from './stored-token';
import { useToken } from './token';

/** Shows its children only to someone who is signed in. Each token has a cache of its own. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const token = useToken();
  if (!token) return <SignInPage />;
  if (!isWellFormed(token)) return <SignInPage refused />;
  return (
    <TokenSession key={token} token={token}>
      {children}
    </TokenSession>
  );
}

function TokenSession({ token, children }: { token: string; children: ReactNode }): ReactNode {
  const [refused, setRefused] = useState(false);
  const [api] = useState(() => createClient({ url: '', token, transport: takingHeadStart }));
  const [cache] = useState(() =>
    createCache((error) => isRefusal(error, 'access.no_token') && setRefused(true)),
  );
  const whoami = useQuery({ queryKey: ['whoami'], queryFn: () => api.call('GET /v1/whoami', {}) }, cache);
  if (refused) return <SignInPage refused />;
  return (
    <QueryClientProvider client={cache}>
      <Loaded query={whoami} what="your workspace">
        {(identity) => <SessionContext value={{ token, api, identity }}>{children}</SessionContext>}
      </Loaded>
    </QueryClientProvider>
  );
}
