import './choices.css';
import { Check, Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { CheckboxButton, CheckboxField, type CheckboxFieldProps } from 'react-aria-components/Checkbox';

export function Checkbox({
  children,
  ...props
}: Omit<CheckboxFieldProps, 'children'> & { children?: ReactNode }): ReactNode {
  return (
    <CheckboxField {...props}>
      <CheckboxButton className="choice">
        {({ isIndeterminate }) => (
          <>
            <span className="choice-box">{isIndeterminate ? <Minus /> : <Check />}</span>
            {children}
          </>
        )}
      </CheckboxButton>
    </CheckboxField>
  );
}
