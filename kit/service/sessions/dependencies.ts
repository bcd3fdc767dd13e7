import type { SessionStore } from '../store/session-store.ts';
import type { TestCases } from '../store/test-cases.ts';
import type { TenantFlows } from '../tenant-flows.ts';
import type { Sandboxes } from './sandboxes.ts';
import type { Session } from './session.ts';

/** What the task of a session needs. */
export interface SessionDependencies {
  sessionStore: SessionStore;
  testCases: TestCases;
  flows: TenantFlows;
  sandboxes: Sandboxes;
  /** The names of the secrets that flows may type. */
  secrets: string[];
  /** Replaces secrets by their placeholders. All of a caller's text goes through it before it is stored. */
  conceal(text: string): string;
}

/** Emits `sandbox_ready`. `origin` is the server's origin as the caller reached it. */
export function announceSandbox(session: Session, origin: string): void {
  const id = session.record.session_id;
  session.emit('sandbox_ready', {
    live_view_url: `${origin}/#session=${id}`,
    screencast_url: `${origin}/agent/live/${id}`,
  });
}
