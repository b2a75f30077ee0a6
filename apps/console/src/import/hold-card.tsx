import type { HoldName, ImportView } from '@feedwright/client';
import { counted, HOLD_WORDS } from '@feedwright/words';
import { TriangleAlert } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { NO_LIST_FILTERS } from '../changes/list-filters';
import { HoldRemedy } from '../settings/remedies';
import { setFilters } from '../shell/addresses';
import { Button } from '../ui/button';
import { Checkbox } from '../ui/checkbox';
import { SetAsideButton } from './set-aside-button';

interface Props {
  name: HoldName;
  view: ImportView;
  isConfirmed: boolean;
  onChange: ((isConfirmed: boolean) => void) | undefined;
}

export function HoldCard({ name, view, isConfirmed, onChange }: Props): ReactNode {
  const { title, why, consent } = HOLD_WORDS[name];
  // One for each catalog that raised it, since one tick confirms them all. A supplier is shown none.
  const holds = view.details?.holds.filter((hold) => hold.name === name) ?? [];
  const itemCount = holds.reduce((sum, { items = 0 }) => sum + items, 0);
  return (
    <section className="hold stack tight" data-tone={isConfirmed ? 'plain' : 'warn'}>
      <h3>
        <TriangleAlert />
        {title}
      </h3>
      {holds.length === 0 && <p>{why}</p>}
      {holds.map(({ catalog, message, examples, items = 0 }, at) => (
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
          {items > 0 && (
            <div className="row">
              <Button
                variant="quiet"
                onPress={() =>
                  setFilters({ ...NO_LIST_FILTERS, tab: 'changes', search: undefined, catalog, hold: name })
                }
              >
                {items > 1 ? `Show all ${counted(items, 'item')}` : 'Show the item'}
              </Button>
            </div>
          )}
        </Fragment>
      ))}
      {onChange && (
        <Checkbox isSelected={isConfirmed} onChange={onChange}>
          <strong>{consent}</strong>
        </Checkbox>
      )}
      {onChange && itemCount > 0 && !isConfirmed && (
        <SetAsideButton view={view} holds={[...view.setAside.holds, name]}>
          Set {itemCount > 1 ? `these ${counted(itemCount, 'item')}` : 'this item'} aside
        </SetAsideButton>
      )}
      <HoldRemedy view={view} hold={name} />
    </section>
  );
}
