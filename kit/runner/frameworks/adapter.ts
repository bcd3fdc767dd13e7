import type { Framework, RunResults } from '../../triage/index.ts';
import type { AppUrl } from '../app/url.ts';
import type { ProjectFiles } from '../project/files.ts';
import type { RunContext } from '../run-context.ts';

/** A framework's tests in a project. Paths are absolute. */
export interface Suite {
  /** Where its commands run. */
  dir: string;
  config?: string;
  /** Further configs of the same framework, which are as likely to be meant. */
  otherConfigs?: string[];
  /** Its test files, where the framework does not find them by itself. */
  tests?: string[];
  /** Those, and the files that they use. */
  sources?: string[];
  /** Nothing speaks for it but a dependency. */
  isGuess?: boolean;
}

export interface SuiteRequest {
  suite: Suite;
  /** The user's arguments for the framework. */
  args: string[];
  /** The URL from the environment, which overrides the config's. */
  chosenUrl: AppUrl | undefined;
  context: RunContext;
}

export type SuiteResults = Omit<RunResults, 'framework' | 'root'>;

export interface RunPlan {
  /** Those that the tests will use, the app's first. Empty if neither the environment nor the config names one. */
  urls: AppUrl[];
  /** Set if the framework starts the app itself. */
  managedBy?: string;
  /** Whether the arguments ask only for a list or a dry run, which needs no app. */
  onlyLists?: boolean;
  /** The likely reason, should the framework pass a run without tests. */
  emptyRunNote?: string;
  run(url: AppUrl): Promise<SuiteResults>;
}

export interface Adapter {
  name: Framework;
  title: string;
  find(project: ProjectFiles, args: string[]): Suite | undefined;
  /** Checks that it is installed and reads its config, and starts no test. */
  plan(request: SuiteRequest): Promise<RunPlan>;
}
