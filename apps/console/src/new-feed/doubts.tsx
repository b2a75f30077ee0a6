import type { Draft } from '@feedwright/client';
import type { ReactNode } from 'react';
import { Notice } from '../ui/notice';

export function Doubts({ doubts }: { doubts: Draft['doubts'] }): ReactNode {
  if (doubts.length === 0) return null;
  return (
    <Notice tone={doubts.some(({ stops }) => stops) ? 'warn' : 'info'} title="Worth checking">
      <ul className="findings" aria-label="Doubts">
        {doubts.map(({ message, stops }, place) => (
          <li key={place}>{stops ? <strong>{message}</strong> : message}</li>
        ))}
      </ul>
    </Notice>
  );
}
