import './sign-in-page.css';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '../ui/button';
import { Form } from '../ui/form';
import { Notice } from '../ui/notice';
import { TextField } from '../ui/text-field';
import { signIn, useOfferedToken } from './token';

export function SignInPage({ refused = false }: { refused?: boolean }): ReactNode {
  const [typed, setTyped] = useState('');
  const offered = useOfferedToken();
  // There is no sign-in left that the link could replace.
  useEffect(() => {
    if (offered !== null) signIn(offered);
  }, [offered]);
  return (
    <main className="sign-in">
      <title>Sign in · Feedwright</title>
      <div className="card padded stack">
        <img src="/icon.svg" alt="" width={40} height={40} />
        <h1>Sign in to Feedwright</h1>
        {refused && (
          <Notice tone="bad" title="That sign-in does not work" announce>
            It may have expired, been withdrawn or been copied only in part.
          </Notice>
        )}
        <Form onSubmit={() => signIn(typed)}>
          <TextField
            label="Sign-in link or token"
            description="An administrator can make one for you under People."
            type="password"
            value={typed}
            onChange={setTyped}
            isRequired
            autoFocus
          />
          <Button type="submit" variant="primary">
            Sign in
          </Button>
        </Form>
      </div>
    </main>
  );
}
