import type { ReactNode } from 'react';
import { Form as AriaForm } from 'react-aria-components/Form';

interface Props {
  onSubmit: () => void;
  /** A second Enter must not send it twice. */
  isPending?: boolean;
  children: ReactNode;
}

export function Form({ onSubmit, isPending, children }: Props): ReactNode {
  return (
    <AriaForm
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) onSubmit();
      }}
    >
      {children}
    </AriaForm>
  );
}
