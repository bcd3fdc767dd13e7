import { type ReactNode, useEffect, useEffectEvent, useId, useLayoutEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';

interface ModalProps {
  title: string;
  role: 'dialog' | 'alertdialog';
  onEscape?: () => void;
  children: ReactNode;
}

/**
 * Lies over the page, which cannot be used meanwhile. The browser's own modal `<dialog>` would also cover and silence
 * the toasts, which must stay in reach.
 */
export function Modal({ title, role, onEscape, children }: ModalProps): ReactNode {
  const titleId = useId();
  const dialog = useRef<HTMLElement>(null);
  // This is read before a field of the dialog can take the focus.
  const [opener] = useState(() => document.activeElement as HTMLElement | null);

  useLayoutEffect(() => {
    const covered = [...document.querySelectorAll<HTMLElement>('#root > :not(.toasts), .overlay')].filter(
      (part) => !part.inert && !part.contains(dialog.current),
    );
    for (const part of covered) part.inert = true;
    if (!dialog.current?.contains(document.activeElement)) dialog.current?.focus();
    return () => {
      for (const part of covered) part.inert = false;
      // React puts the focus back where it was before it changed the page, so this has to come after that.
      queueMicrotask(() => document.activeElement === document.body && opener?.focus({ preventScroll: true }));
    };
  }, [opener]);

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!dialog.current || dialog.current.closest('[inert]') || event.isComposing) return;
    if (event.key === 'Escape') onEscape?.();
    if (event.key === 'Tab') keepFocusIn(dialog.current, event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  return createPortal(
    <div className="overlay">
      <div className="modal card">
        <section ref={dialog} className="stack" role={role} aria-labelledby={titleId} tabIndex={-1}>
          <h2 id={titleId}>{title}</h2>
          {children}
        </section>
      </div>
    </div>,
    document.body,
  );
}

/** Tab leads from the dialog's last control to its first, and Shift+Tab the other way. */
function keepFocusIn(dialog: HTMLElement, event: KeyboardEvent): void {
  const controls = [...dialog.querySelectorAll<HTMLElement>('a[href], summary, :enabled')].filter(
    (control) => control.tabIndex >= 0 && control.offsetParent,
  );
  if (event.shiftKey) controls.reverse();
  const focused = document.activeElement;
  if (focused !== controls.at(-1) && focused !== dialog && dialog.contains(focused)) return;
  event.preventDefault();
  controls[0]?.focus();
}
