import type { FocusEvent, ReactNode } from 'react';
import {
  Input,
  TextArea,
  TextField as AriaTextField,
  type TextFieldProps,
} from 'react-aria-components/TextField';
import { FieldFrame, type Labelled } from './field-frame';

interface Props extends Labelled, TextFieldProps {
  placeholder?: string;
  /** For a value with line breaks, which a one-line input would drop. */
  multiline?: boolean;
}

export function TextField({
  label,
  hideLabel,
  description,
  placeholder,
  multiline,
  ...props
}: Props): ReactNode {
  const Control = multiline ? TextArea : Input;
  // Typing then replaces the value, as in a spreadsheet.
  const selectAll = ({ target }: FocusEvent<HTMLInputElement | HTMLTextAreaElement>): void => target.select();
  return (
    <AriaTextField autoComplete="off" {...props} className="field">
      <FieldFrame {...{ label, hideLabel, description }}>
        <Control
          className="control"
          placeholder={placeholder}
          onFocus={props.autoFocus ? selectAll : undefined}
        />
      </FieldFrame>
    </AriaTextField>
  );
}
