import type { SessionStore } from '../store/session-store.ts';
import type { TestCases } from '../store/test-cases.ts';
import type { TenantFlows } from '../tenant-flows.ts';
import type { Sandboxes } from './sandboxes.ts';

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
