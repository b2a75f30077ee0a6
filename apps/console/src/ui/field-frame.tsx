import './fields.css';
import type { ReactNode } from 'react';
import { FieldError } from 'react-aria-components/FieldError';
import { Label } from 'react-aria-components/Label';
import { Text } from 'react-aria-components/Text';

export interface Labelled {
  label: string;
  /** Where a table's heading or the value itself already says what it is. */
  hideLabel?: boolean;
  description?: string;
}

/** The label, help and error around any control. */
export function FieldFrame({
  label,
  hideLabel,
  description,
  children,
}: Labelled & { children: ReactNode }): ReactNode {
  return (
    <>
      <Label className={hideLabel ? 'unseen' : 'field-label'}>{label}</Label>
      {children}
      {description && (
        <Text slot="description" className="muted small">
          {description}
        </Text>
      )}
      <FieldError className="field-error" />
    </>
  );
}
