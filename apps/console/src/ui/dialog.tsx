import './dialog.css';
import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading } from 'react-aria-components/Dialog';
import { Modal, ModalOverlay } from 'react-aria-components/Modal';
import { Button } from './button';
import { Form } from './form';
import { Failure } from './states';

interface Props {
  title: string;
  submit: string;
  dismiss?: string | null;
  danger?: boolean;
  command?: { isPending: boolean; error: Error | null };
  onSubmit: () => void;
  /** Without it, only submitting closes the dialog. */
  onClose?: () => void;
  children: ReactNode;
}

/** A form over the page. It is open for as long as it is rendered, and a stray click beside it loses nothing. */
export function Dialog({
  title,
  submit,
  dismiss = 'Cancel',
  danger,
  command,
  onSubmit,
  onClose,
  children,
}: Props): ReactNode {
  return (
    <ModalOverlay isOpen onOpenChange={onClose} className="backdrop">
      <Modal className="dialog card padded">
        <AriaDialog>
          <Form onSubmit={onSubmit} isPending={command?.isPending}>
            <Heading slot="title">{title}</Heading>
            {children}
            <Failure error={command?.error ?? null} />
            <div className="row end">
              {dismiss && <Button onPress={onClose}>{dismiss}</Button>}
              <Button type="submit" variant={danger ? 'danger' : 'primary'} isPending={command?.isPending}>
                {submit}
              </Button>
            </div>
          </Form>
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
