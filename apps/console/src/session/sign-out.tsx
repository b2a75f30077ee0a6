import { LogOut } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { Dialog } from '../ui/dialog';
import { useSession } from './session';
import { signInLink, signOut } from './token';

/** It asks first, because this browser may hold the only copy of the link. */
export function SignOut(): ReactNode {
  const { token } = useSession();
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button variant="quiet" icon={LogOut} aria-label="Sign out" onPress={() => setAsking(true)} />
      {isAsking && (
        <Dialog title="Sign out?" submit="Yes, sign out" onSubmit={signOut} onClose={() => setAsking(false)}>
          <p>
            You need your sign-in link to get back in. If you no longer have it, copy it now and keep it like
            a password.
          </p>
          <CopyButton text={signInLink(token)}>Copy your link</CopyButton>
        </Dialog>
      )}
    </>
  );
}
