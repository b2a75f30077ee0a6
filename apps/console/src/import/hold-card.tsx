import type { Hold, HoldName } from '@feedwright/client';
import { HOLD_WORDS } from '@feedwright/words';
import { TriangleAlert } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Checkbox } from '../ui/checkbox';

interface Props {
  name: HoldName;
  /** One for each catalog that raised it, since one tick confirms them all. A supplier is shown none. */
  holds: Hold[];
  isConfirmed: boolean;
  onChange: ((isConfirmed: boolean) => void) | undefined;
}

export function HoldCard({ name, holds, isConfirmed, onChange }: Props): ReactNode {
  const { title, why, consent } = HOLD_WORDS[name];
  return (
    <section className="hold stack tight" data-tone={isConfirmed ? 'plain' : 'warn'}>
      <h3>
        <TriangleAlert />
        {title}
      </h3>
      {holds.length === 0 && <p>{why}</p>}
      {holds.map(({ message, examples }, at) => (
        <Fragment key={at}>
          <p>
            {message} {at === holds.length - 1 && why}
          </p>
          {examples.length > 0 && (
            <ul className="hold-examples small figures" aria-label="Examples">
              {examples.map((example, place) => (
                <li key={place}>
                  <bdi>{example}</bdi>
                </li>
              ))}
            </ul>
          )}
        </Fragment>
      ))}
      {onChange && (
        <Checkbox isSelected={isConfirmed} onChange={onChange}>
          <strong>{consent}</strong>
        </Checkbox>
      )}
    </section>
  );
}
