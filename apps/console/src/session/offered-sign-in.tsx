import { createClient, type Identity } from '@feedwright/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isRefusal } from '../api/errors';
import { Dialog } from '../ui/dialog';
import { ROLE_WORDS } from '../words/roles';
import { useSession } from './session';
import { isWellFormed } from './stored-token';
import { declineOffered, signIn, useOfferedToken } from './token';

/** A dead link is an answer here. As an error it would end the session that asks. */
async function holderOf(token: string): Promise<Identity | null> {
  if (!isWellFormed(token)) return null;
  return createClient({ url: '', token })
    .call('GET /v1/whoami', {})
    .catch((error: unknown) => (isRefusal(error, 'access.no_token') ? null : Promise.reject(error)));
}

const inWords = ({ name, role }: Identity): string => `${name} (${ROLE_WORDS[role].label})`;

/** Asks before a link replaces the sign-in that this browser has. */
export function OfferedSignIn(): ReactNode {
  const { identity } = useSession();
  const token = useOfferedToken();
  const { data: holder } = useQuery({
    queryKey: ['holder', token],
    queryFn: () => holderOf(token ?? ''),
    enabled: token !== null,
  });
  if (token === null || holder === undefined) return null;
  if (holder === null) {
    return (
      <Dialog
        title="That link does not work"
        submit="Close"
        dismiss={null}
        onSubmit={declineOffered}
        onClose={declineOffered}
      >
        <p>
          It may have expired, been withdrawn or been copied only in part. You are still signed in as{' '}
          {inWords(identity)}.
        </p>
      </Dialog>
    );
  }
  return (
    <Dialog
      title={`This link is for ${inWords(holder)}`}
      submit="Switch"
      dismiss="Stay signed in"
      danger
      onSubmit={() => signIn(token)}
      onClose={declineOffered}
    >
      <p>
        You are signed in as {inWords(identity)}. If you switch, you need your own link to get back. To try
        this one and keep yours, open it in a private window.
      </p>
    </Dialog>
  );
}
