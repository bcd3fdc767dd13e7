import { type ReactNode, useState } from 'react';
import { Button } from './button.tsx';
import { Form, type FormValues, SubmitButton } from './form.tsx';
import { Modal } from './modal.tsx';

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
    <Modal title={title} role={destructive ? 'alertdialog' : 'dialog'} onEscape={isBusy ? undefined : onClose}>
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
    </Modal>
  );
}
