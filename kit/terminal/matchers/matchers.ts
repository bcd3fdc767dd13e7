import type { Pattern } from '../screen/pattern.ts';
import type { TextOptions } from '../terminal.ts';
import type { WaitOptions } from '../waiting.ts';
import { type FileOptions, fileMatchers } from './file-matchers.ts';
import type { CallbackOptions } from './screen-matchers.ts';
import * as screenMatchers from './screen-matchers.ts';
import { type SnapshotOptions, snapshotMatcher, targetInJestOrVitest } from './snapshot-matcher.ts';

/** The matchers for `expect.extend` in Vitest and Jest. All of them wait, so they must be awaited. */
export const matchers = {
  ...screenMatchers,
  ...fileMatchers,
  toMatchScreenSnapshot: snapshotMatcher(targetInJestOrVitest),
};

/** This interface adds the matchers to the types of Vitest and Jest. */
export interface TerminalMatchers {
  toShowScreen(name: string, options?: WaitOptions): Promise<void>;
  toContainScreenText(text: Pattern, options?: TextOptions): Promise<void>;
  toHaveSelectedItem(item: Pattern, options?: WaitOptions): Promise<void>;
  toMatchScreenSnapshot(name: string, options?: SnapshotOptions): Promise<void>;
  toHaveInvokedCallback(name: string, options?: CallbackOptions): Promise<void>;
  toHaveCreatedFile(path: string, options?: FileOptions): Promise<void>;
  toHaveModifiedFile(path: string, options?: FileOptions): Promise<void>;
  toHaveDeletedFile(path: string, options?: FileOptions): Promise<void>;
}
