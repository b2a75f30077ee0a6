import type { Hold, HoldName } from '@feedwright/client';
import { HOLD_WORDS } from '@feedwright/words';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Checkbox } from '../ui/checkbox';

interface Props {
  name: HoldName;
  /** A supplier is told only that there is one. */
  hold: Hold | undefined;
  isConfirmed: boolean;
  onChange: ((isConfirmed: boolean) => void) | undefined;
}

export function HoldCard({ name, hold, isConfirmed, onChange }: Props): ReactNode {
  const { title, why, consent } = HOLD_WORDS[name];
  return (
    <section className="hold stack tight" data-tone={isConfirmed ? 'plain' : 'warn'}>
      <h3>
        <TriangleAlert />
        {title}
      </h3>
      <p>
        {hold?.message} {why}
      </p>
      {hold && hold.examples.length > 0 && (
        <ul className="hold-examples small figures" aria-label="Examples">
          {hold.examples.map((example, place) => (
            <li key={place}>
              <bdi>{example}</bdi>
            </li>
          ))}
        </ul>
      )}
      {onChange && (
        <Checkbox isSelected={isConfirmed} onChange={onChange}>
          <strong>{consent}</strong>
        </Checkbox>
      )}
    </section>
  );
}
