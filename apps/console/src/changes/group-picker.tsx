import type { PlanDetails, PreviewGroup } from '@feedwright/client';
import { COUNT_WORDS } from '@feedwright/words';
import type { ReactNode } from 'react';
import { RadioButton, RadioField, RadioGroup } from 'react-aria-components/RadioGroup';
import { setFilters } from '../shell/addresses';
import { Tile } from '../ui/tile';
import { GROUPS } from './groups';
import { NO_LIST_FILTERS } from './list-filters';

interface Props {
  counts: PlanDetails['groups'];
  unchanged: number;
  /** None while the items of a hold are listed. */
  selected: PreviewGroup | null;
}

export function GroupPicker({ counts, unchanged, selected }: Props): ReactNode {
  return (
    <RadioGroup
      aria-label="Kind of change"
      orientation="horizontal"
      className="tiles"
      value={selected}
      onChange={(group) => setFilters({ ...NO_LIST_FILTERS, group })}
    >
      {GROUPS.filter(({ id, always }) => always || counts[id] > 0).map(({ id, label, tone }) => (
        <RadioField key={id} value={id} isDisabled={counts[id] === 0}>
          <RadioButton className="tile-choice">
            <Tile label={label} tone={tone} count={counts[id]} />
          </RadioButton>
        </RadioField>
      ))}
      <Tile label={COUNT_WORDS.unchanged.label} count={unchanged} />
    </RadioGroup>
  );
}
