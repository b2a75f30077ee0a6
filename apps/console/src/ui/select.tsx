import { Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Button,
  ListBox,
  ListBoxItem,
  Popover,
  Select as AriaSelect,
  SelectValue,
} from 'react-aria-components/Select';
import { FieldFrame, type Labelled } from './field-frame';

export interface Option<Id extends string = string> {
  id: Id;
  label: string;
}

export const optionsOf = (names: readonly string[]): Option[] => names.map((id) => ({ id, label: id }));

interface Props<Id extends string> extends Labelled {
  options: Option<Id>[];
  value: Id | undefined;
  onChange: (id: Id) => void;
  isRequired?: boolean;
  autoFocus?: boolean;
}

export function Select<Id extends string>({
  options,
  value,
  onChange,
  isRequired,
  autoFocus,
  ...labelled
}: Props<Id>): ReactNode {
  // Keyed by place, since an id may be any text, even the empty one.
  const chosen = options.findIndex(({ id }) => id === value);
  return (
    <AriaSelect
      className="field"
      placeholder="Choose…"
      isRequired={isRequired}
      autoFocus={autoFocus}
      value={chosen < 0 ? null : `at-${chosen}`}
      onChange={(key) => options.forEach(({ id }, place) => key === `at-${place}` && onChange(id))}
    >
      <FieldFrame {...labelled}>
        <Button className="control select">
          <SelectValue className="clipped">
            {({ selectedText, defaultChildren }) => selectedText || defaultChildren}
          </SelectValue>
          <ChevronDown />
        </Button>
      </FieldFrame>
      <Popover className="options" offset={4}>
        <ListBox>
          {options.map(({ label }, place) => (
            <ListBoxItem key={place} id={`at-${place}`} textValue={label} className="option">
              <span className="clipped">{label}</span>
              <Check />
            </ListBoxItem>
          ))}
        </ListBox>
      </Popover>
    </AriaSelect>
  );
}
