import './badge.css';
import type { Tone } from '@feedwright/words';
import type { ReactNode } from 'react';

export function Badge({ tone, label }: { tone: Tone; label: string }): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {label}
    </span>
  );
}

/** A colour's key, beside the word that it stands for. */
export function Swatch({ tone }: { tone: Tone }): ReactNode {
  return <span className="swatch" data-tone={tone} />;
}
