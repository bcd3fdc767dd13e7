import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { toastError } from './toasts.tsx';

export interface Look {
  icon?: LucideIcon;
  tone?: 'primary' | 'danger' | 'quiet';
  /** The name of a button that shows only its icon. */
  label?: string;
  children?: ReactNode;
}

export function classOf({ tone, children }: Look): string {
  return ['button', tone, children === undefined && 'icon-only'].filter(Boolean).join(' ');
}

/** The button is busy while `onClick` runs, and shows a failure as a toast. */
export function Button({
  onClick,
  disabled,
  ...look
}: Look & { onClick: () => unknown; disabled?: boolean }): ReactNode {
  const [busy, setBusy] = useState(false);
  const { icon: Icon, label, children } = look;

  function click(): void {
    if (busy) return;
    const work = onClick();
    if (!(work instanceof Promise)) return;
    setBusy(true);
    work.catch(toastError).finally(() => setBusy(false));
  }

  return (
    <button
      type="button"
      className={classOf(look)}
      aria-label={label}
      title={label}
      aria-busy={busy}
      disabled={disabled}
      onClick={click}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function LinkButton({ href, ...look }: Look & { href: string }): ReactNode {
  const { icon: Icon, label, children } = look;
  return (
    <Link href={href} className={classOf(look)} aria-label={label} title={label}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}

interface FileButtonProps extends Look {
  accept?: string;
  /** A phone opens its camera instead of the file picker. */
  capture?: boolean;
  multiple?: boolean;
  onFile: (file: File, ...others: File[]) => void;
}

export function FileButton({ accept, capture, multiple, onFile, ...look }: FileButtonProps): ReactNode {
  const { icon: Icon, children } = look;
  return (
    <label className={classOf(look)}>
      {Icon && <Icon aria-hidden />}
      {children}
      <input
        type="file"
        className="unseen"
        accept={accept}
        multiple={multiple}
        capture={capture ? 'environment' : undefined}
        onChange={({ target }) => {
          const [file, ...others] = target.files ?? [];
          // The input is cleared, so that choosing the same file again counts as a change.
          target.value = '';
          if (file) onFile(file, ...others);
        }}
      />
    </label>
  );
}
