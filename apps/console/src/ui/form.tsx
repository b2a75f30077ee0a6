import type { ReactNode } from 'react';
import { Form as AriaForm } from 'react-aria-components/Form';

interface Props {
  /** For a submit button that stands outside it. */
  id?: string;
  onSubmit: () => void;
  /** A second Enter must not send it twice. */
  isPending?: boolean;
  children: ReactNode;
}

export function Form({ id, onSubmit, isPending, children }: Props): ReactNode {
  return (
    <AriaForm
      id={id}
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        // React passes a dialog's events on to the form from which it was opened.
        event.stopPropagation();
        if (!isPending) onSubmit();
      }}
    >
      {children}
    </AriaForm>
  );
}
