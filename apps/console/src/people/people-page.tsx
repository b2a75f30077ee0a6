import type { Token } from '@feedwright/client';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAnswer, useCommand } from '../api/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { Time } from '../ui/time';
import { ROLE_WORDS } from '../words/roles';
import { InviteDialog } from './invite-dialog';
import { RenewButton } from './renew-button';

const isLive = ({ revokedAt, expiresAt }: Token): boolean =>
  revokedAt === null && Date.parse(expiresAt) > Date.now();

export function PeoplePage(): ReactNode {
  const tokens = useAnswer('GET /v1/tokens', {});
  const [isInviting, setInviting] = useState(false);
  const [withdrawn, setWithdrawn] = useState<Token>();
  const invite = (
    <Button variant="primary" icon={Plus} onPress={() => setInviting(true)}>
      New sign-in link
    </Button>
  );
  return (
    <Page
      title="People"
      about="Everyone, and every program, that can sign in. Renewing lets a link last 90 days from now."
      actions={invite}
    >
      <div className="card divided">
        <Loaded query={tokens} what="the people">
          {({ items }) => (
            <Table
              stacks
              label="People"
              headings={['Name', 'Role', 'Let in by', 'Expires', { label: 'Actions', unseen: true }]}
            >
              {items.filter(isLive).map((token) => (
                <tr key={token.id}>
                  <th scope="row" className="clipped">
                    {token.name}
                  </th>
                  <td className="clipped">
                    {ROLE_WORDS[token.role].label}{' '}
                    {token.feed && <span className="muted">for {token.feed}</span>}
                  </td>
                  <td className="clipped muted dispensable">{token.createdBy}</td>
                  <td className="clipped muted" data-label="Expires">
                    <Time at={token.expiresAt} />
                  </td>
                  <td className="numeric">
                    <RenewButton id={token.id} name={token.name} />
                    <Button
                      variant="quiet"
                      aria-label={`Withdraw ${token.name}`}
                      onPress={() => setWithdrawn(token)}
                    >
                      Withdraw
                    </Button>
                  </td>
                </tr>
              ))}
            </Table>
          )}
        </Loaded>
      </div>
      {isInviting && <InviteDialog onClose={() => setInviting(false)} />}
      {withdrawn && <WithdrawDialog token={withdrawn} onClose={() => setWithdrawn(undefined)} />}
    </Page>
  );
}

function WithdrawDialog({ token: { id, name }, onClose }: { token: Token; onClose: () => void }): ReactNode {
  const revoke = useCommand((api) => api.call('DELETE /v1/tokens/{id}', { id }), onClose);
  return (
    <Dialog
      title={`Withdraw the sign-in of ${name}?`}
      submit="Withdraw"
      danger
      command={revoke}
      onSubmit={() => revoke.mutate()}
      onClose={onClose}
    >
      <p>
        It stops working at once, even if it is your own. So does any approval of theirs that is not applied
        yet.
      </p>
    </Dialog>
  );
}
