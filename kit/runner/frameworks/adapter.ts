import type { Framework, RunResults } from '../../triage/index.ts';
import type { AppUrl } from '../app/url.ts';
import type { Session } from '../session.ts';

export interface Project {
  root: string;
  /** From `root`, with forward slashes, the shallowest first. */
  files: string[];
}

/** A framework's tests in a project. Paths are absolute. */
export interface Suite {
  /** Where its commands run. */
  dir: string;
  config?: string;
  /** Further configs of the same framework, which are as likely to be meant. */
  rivals?: string[];
  /** Its test files, where the framework does not find them by itself. */
  tests?: string[];
  /** Those, and the files that they use. */
  sources?: string[];
  /** Nothing speaks for it but a dependency. */
  isGuess?: boolean;
}

export interface Request {
  suite: Suite;
  /** The user's arguments for the framework. */
  args: string[];
  /** The URL from the environment, which overrides the config's. */
  chosenUrl: AppUrl | undefined;
  session: Session;
}

export type Outcome = Omit<RunResults, 'framework' | 'root'>;

export interface Plan {
  /** Those that the tests will use, the app's first. Empty if neither the environment nor the config names one. */
  urls: AppUrl[];
  /** Set if the framework starts the app itself. */
  managedBy?: string;
  /** Whether the arguments ask only for a list or a dry run, which needs no app. */
  onlyLists?: boolean;
  /** The likely reason, should the framework pass a run without tests. */
  whyEmpty?: string;
  run(url: AppUrl): Promise<Outcome>;
}

export interface Adapter {
  name: Framework;
  title: string;
  find(project: Project, args: string[]): Suite | undefined;
  /** Checks that it is installed and reads its config, and starts no test. */
  plan(request: Request): Promise<Plan>;
}
