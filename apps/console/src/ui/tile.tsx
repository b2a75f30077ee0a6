import './tile.css';
import { figure, type Tone } from '@feedwright/words';
import type { ReactNode } from 'react';
import { Swatch } from './badge';

/** One figure, large. Several go into an element of the class `tiles`. */
export function Tile({
  label,
  count,
  tone,
  note,
}: {
  label: string;
  count: number;
  tone?: Tone;
  note?: string;
}): ReactNode {
  return (
    <span className="tile card">
      <span className="muted">
        {tone && <Swatch tone={tone} />}
        {label}
      </span>{' '}
      <span className={count > 0 ? 'tile-count' : 'tile-count muted'}>{figure(count)}</span>{' '}
      {note && <span className="muted small">{note}</span>}
    </span>
  );
}
