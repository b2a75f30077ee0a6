import type { TokenRole } from '@feedwright/client';
import { useState, type ReactNode } from 'react';
import { useAnswer, useCommand } from '../api/queries';
import { signInLink } from '../session/token';
import { CopyButton } from '../ui/copy-button';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/notice';
import { RadioGroup } from '../ui/radio-group';
import { optionsOf, Select } from '../ui/select';
import { TextField } from '../ui/text-field';
import { exactTime } from '../ui/time';
import { ROLE_WORDS } from '../words/roles';

const ROLES: TokenRole[] = ['viewer', 'approver', 'admin', 'supplier'];
const IS_LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const feeds = useAnswer('GET /v1/feeds', { recent: 0 }).data?.items ?? [];
  const [name, setName] = useState('');
  const [role, setRole] = useState<TokenRole>('viewer');
  const [feed, setFeed] = useState<string>();
  const create = useCommand((api) =>
    api.call('POST /v1/tokens', { name, role, feed: role === 'supplier' ? feed : undefined }),
  );

  if (create.data) {
    const link = signInLink(create.data.token);
    return (
      <Dialog title={`A link for ${name}`} submit="Done" dismiss={null} onSubmit={onClose}>
        <TextField
          label="Sign-in link"
          description={`Copy it now: it is shown only once. Whoever has it is signed in until ${exactTime(create.data.expiresAt)}.`}
          value={link}
          isReadOnly
          autoFocus
        />
        {IS_LOCAL.test(location.hostname) && (
          <Notice tone="warn" title="This address works only on this computer">
            On another one, open Feedwright at its own address and paste the link into the sign-in page.
          </Notice>
        )}
        <CopyButton text={link}>Copy the link</CopyButton>
      </Dialog>
    );
  }
  return (
    <Dialog
      title="New sign-in link"
      submit="Make the link"
      command={create}
      onSubmit={() => create.mutate()}
      onClose={onClose}
    >
      <div className="stack">
        <TextField
          label="Name"
          description="Recorded with everything that they do."
          value={name}
          onChange={setName}
          isRequired
          autoFocus
        />
        <RadioGroup
          label="Role"
          options={ROLES.map((id) => ({ id, label: ROLE_WORDS[id].label, detail: ROLE_WORDS[id].may }))}
          value={role}
          onChange={setRole}
        />
        {role === 'supplier' && (
          <Select
            label="Feed"
            options={optionsOf(feeds.map((each) => each.name))}
            value={feed}
            onChange={setFeed}
            isRequired
          />
        )}
      </div>
    </Dialog>
  );
}
