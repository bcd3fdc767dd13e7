import { type ReactNode, useState } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button } from './button.tsx';
import { Form, type FormValues, SubmitButton } from './form.tsx';

interface FormDialogProps {
  title: string;
  action: string;
  destructive?: boolean;
  /** False keeps the action off, while the dialog cannot yet say what it would do. */
  isReady?: boolean;
  /** The dialog closes when this ends without an error. */
  onSubmit: (values: FormValues) => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, action, destructive, isReady = true, onSubmit, onClose, children } = props;
  // A request that was sent cannot be called back, so Cancel and Escape are off until it is answered.
  const [isBusy, setBusy] = useState(false);

  async function submit(values: FormValues): Promise<void> {
    setBusy(true);
    try {
      await onSubmit(values);
      onClose();
    } finally {
      setBusy(false);
    }
  }

  return (
    <ModalOverlay className="overlay" isOpen isKeyboardDismissDisabled={isBusy} onOpenChange={onClose}>
      <Modal className="modal card">
        <Dialog className="stack" role={destructive ? 'alertdialog' : 'dialog'}>
          <Heading slot="title">{title}</Heading>
          <Form onSubmit={submit}>
            {children}
            <div className="actions">
              <SubmitButton tone={destructive ? 'danger' : 'primary'} disabled={!isReady}>
                {action}
              </SubmitButton>
              <Button onClick={onClose} disabled={isBusy}>
                Cancel
              </Button>
            </div>
          </Form>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
