import type { Category, EnvironmentKind, Verdict } from '../../../findings.ts';

/** What the triage should say. It is written from what was broken, before the run is recorded. */
export interface Label {
  verdict: Verdict;
  environment: EnvironmentKind[];
  categories: Category[];
}

export interface Breakage {
  label: Label;
  /** The titles of the shop's tests to run, or for aInventory a tag. */
  tests: string[];
  /** One of the shop's. */
  bug?: string;
  /** Who starts the shop. By default the recorder does, as someone would by hand. */
  app?: 'nobody' | 'web-server' | 'stack';
  certificate?: 'self-signed' | 'expired';
  /** Added to the Playwright config. */
  config?: Record<string, unknown>;
  webServer?: Record<string, unknown>;
  env?: Record<string, string>;
  /** Files of `shop/broken` to put in place: from, and to. */
  files?: Record<string, string>;
  /** For aInventory: the name of a mutant, or a bug in its form. */
  mutant?: string | { file: string; find: string; replacement: string };
}

export const fails = (...categories: Category[]): Label => ({ verdict: 'NEEDS_CONTEXT', environment: [], categories });
export const concerns = (category: Category): Label => ({ ...fails(category), verdict: 'DONE_WITH_CONCERNS' });
const blocks = (kind: EnvironmentKind): Label => ({ verdict: 'BLOCKED', environment: [kind], categories: [] });

export const bug = (name, test, category, more = {}): Breakage => ({
  bug: name,
  tests: [test].flat(),
  label: fails(...[category].flat()),
  ...more,
});
export const setting = (kind, more): Breakage => ({ tests: ['greets'], label: blocks(kind), ...more });
export const onStack = (name, category, more = {}) =>
  bug(name, 'orders on a stack', category, { app: 'stack', ...more });
