import './choices.css';
import type { ReactNode } from 'react';
import { RadioButton, RadioField, RadioGroup as AriaRadioGroup } from 'react-aria-components/RadioGroup';
import { FieldFrame, type Labelled } from './field-frame';
import type { Option } from './select';

interface Props<Id extends string> extends Labelled {
  options: (Option<Id> & { detail?: string })[];
  value: Id | undefined;
  onChange: (id: Id) => void;
}

export function RadioGroup<Id extends string>({
  options,
  value,
  onChange,
  ...labelled
}: Props<Id>): ReactNode {
  return (
    <AriaRadioGroup
      className="field"
      isRequired
      value={value ?? null}
      onChange={(chosen) => options.forEach(({ id }) => id === chosen && onChange(id))}
    >
      <FieldFrame {...labelled}>
        <div className="radios">
          {options.map(({ id, label, detail }) => (
            <RadioField key={id} value={id}>
              <RadioButton className="choice framed">
                <span className="choice-box round" />
                <span>
                  {label}
                  {detail && <span className="choice-detail">{detail}</span>}
                </span>
              </RadioButton>
            </RadioField>
          ))}
        </div>
      </FieldFrame>
    </AriaRadioGroup>
  );
}
