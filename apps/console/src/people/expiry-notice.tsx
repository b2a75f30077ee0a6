import type { ReactNode } from 'react';
import { useMay, useSession } from '../session/session';
import { Notice } from '../ui/notice';
import { exactTime } from '../ui/time';
import { RenewButton } from './renew-button';

const WARNING_MS = 14 * 86_400_000;

export function ExpiryNotice(): ReactNode {
  const { token } = useSession().identity;
  const mayRenew = useMay('administer');
  if (!token || Date.parse(token.expiresAt) - Date.now() > WARNING_MS) return null;
  return (
    <Notice
      tone="warn"
      title={`Your sign-in ends on ${exactTime(token.expiresAt)}`}
      actions={mayRenew && <RenewButton id={token.id} name="your sign-in" />}
    >
      {mayRenew ? 'Renew it to stay signed in for 90 more days.' : 'Ask an administrator to renew it.'}
    </Notice>
  );
}
