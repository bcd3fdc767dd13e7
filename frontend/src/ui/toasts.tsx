import { CircleAlert, CircleCheck, Clock, RefreshCw, X } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { Link } from 'wouter';
import { messageOf } from '../api/client.ts';
import { Observable, useObservable } from './observable.ts';

const ICONS = { done: CircleCheck, waiting: Clock, busy: RefreshCw, error: CircleAlert };
const SHOWN_MS = 4000;

interface Toast {
  text: string;
  /** `done` and `waiting` go away by themselves. */
  kind: keyof typeof ICONS;
}

interface Refusal {
  text: string;
  dismiss: () => void;
}

/** Each toast replaces the last, because many would cover a phone's screen. */
const shown = new Observable<Toast | undefined>(undefined);
/** An error stays here while the scans that follow it show their own toasts. */
const keptError = new Observable<string | undefined>(undefined);
/** A refusal has a place of its own, so that the next success cannot hide it. */
const refusal = new Observable<Refusal | undefined>(undefined);
/** Aborts when the present toast has gone or has been replaced by another. */
let life = new AbortController();

export interface FollowUpToast {
  show(text: string, kind: Toast['kind']): void;
  remove(): void;
  /** Once this has aborted, `show` and `remove` do nothing. */
  ended: AbortSignal;
}

/** Takes the place of the present toast, for a message that changes as its subject goes on. */
export function followUpToast({ keepsError }: { keepsError?: boolean } = {}): FollowUpToast {
  const own = new AbortController();
  const last = shown.get();
  if (!keepsError) keptError.set(undefined);
  else if (last?.kind === 'error') keptError.set(last.text);
  life.abort();
  life = own;
  function remove(): void {
    if (!own.signal.aborted) shown.set(undefined);
    own.abort();
  }
  let present: Toast | undefined;
  function show(text: string, kind: Toast['kind']): void {
    if (own.signal.aborted || text === present?.text) return;
    const next = { text, kind };
    present = next;
    shown.set(next);
    if (kind === 'done' || kind === 'waiting') setTimeout(() => present === next && remove(), SHOWN_MS);
  }
  return { show, remove, ended: own.signal };
}

export function toast(text: string): void {
  followUpToast().show(text, 'done');
}

/** Shows one of many small successes. An error that is shown stays above it. */
export function toastBesideError(text: string): void {
  followUpToast({ keepsError: true }).show(text, 'done');
}

/** Shows an error, which stays until it is dismissed or replaced. */
export function toastError(error: unknown): void {
  followUpToast().show(messageOf(error), 'error');
}

export function showRefusal(next: Refusal | undefined): void {
  refusal.set(next);
}

export function Toasts(): ReactNode {
  const current = useObservable(shown);
  const kept = useObservable(keptError);
  const refused = useObservable(refusal);
  const section = useRef<HTMLElement>(null);
  // An error stays, so on a phone the page moves down by this height to make room for it.
  useLayoutEffect(() => {
    const last = [...(section.current?.querySelectorAll<HTMLElement>('.bad') ?? [])].at(-1);
    document.documentElement.style.setProperty('--errors', `${last ? last.offsetTop + last.offsetHeight : 0}px`);
  });
  return (
    <section ref={section} className="toasts" aria-label="Notifications" aria-live="polite">
      {refused && (
        <Message kind="error" dismiss={refused.dismiss}>
          {refused.text} <Link href="/sync">Settle it</Link>
        </Message>
      )}
      {kept && (
        <Message kind="error" dismiss={() => keptError.set(undefined)}>
          {kept}
        </Message>
      )}
      {current && (
        <Message kind={current.kind} dismiss={() => shown.set(undefined)}>
          {current.text}
        </Message>
      )}
    </section>
  );
}

interface MessageProps {
  kind: Toast['kind'];
  dismiss: () => void;
  children: ReactNode;
}

function Message({ kind, dismiss, children }: MessageProps): ReactNode {
  const Icon = ICONS[kind];
  const isError = kind === 'error';
  return (
    <div className={isError ? 'toast bad' : 'toast'} role={isError ? 'alert' : undefined}>
      <Icon aria-hidden />
      <span>{children}</span>
      {isError && (
        <button type="button" className="button quiet icon-only" aria-label="Dismiss" onClick={dismiss}>
          <X aria-hidden />
        </button>
      )}
    </div>
  );
}
