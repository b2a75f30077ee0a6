import './notice.css';
import type { Tone } from '@feedwright/words';
import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export const TONE_ICONS: Record<Tone, LucideIcon> = {
  plain: Info,
  info: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

interface Props {
  tone: Tone;
  title: string;
  /** Screen readers say it at once. */
  announce?: boolean;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, title, announce, actions, children }: Props): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={announce ? 'alert' : undefined}>
      <Icon />
      <div className="notice-text">
        <strong>{title}</strong>
        <div>{children}</div>
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}
