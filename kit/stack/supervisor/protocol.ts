import type { ProcessId } from '../../common/index.ts';
import type { ComposeFiles } from '../compose/model.ts';
import type { Shared } from '../isolation/shared.ts';
import type { MockCalls } from '../mocks/protocol.ts';
import type { RuntimeName, ServiceInfo } from '../runtime.ts';
import type { StackTimings } from './timings.ts';

/** This variable tells workers where the supervisor listens. */
export const ADDRESS_VARIABLE = 'SOUNDSTAGE_SUPERVISOR';

/** A workflow without its hooks, which stay in the workers. */
export interface StackDescription {
  workflow: string;
  composeFiles: ComposeFiles;
  envFile?: string;
  baseUrlService?: string;
  /** The host name by which tests open the base URL's service, if that is not 127.0.0.1. */
  host?: string;
  /** If this is not set, the profiles come from `COMPOSE_PROFILES`. */
  profiles?: string[];
  env: Record<string, string>;
  /** How many stacks of the workflow may be up at once. */
  stacks: number;
  /** Whether official images are restored without `x-state`. That is so unless the workflow has a reset hook. */
  infersState: boolean;
  relayed: string[];
  relayImage: string;
  shared: Shared;
  outsideAddresses: string[];
  /** The services whose coverage is measured, and the project's folder. */
  coverage?: { services: string[]; root: string };
}

export interface RunDescription {
  /** The project's folder. */
  root: string;
  runtime: RuntimeName;
  startupTimeout: number;
  logDir: string;
  stacks: StackDescription[];
  /** Playwright's runner, for which the supervisor borrows the stacks that are up. */
  runner?: ProcessId & { isInteractive: boolean };
}

export interface StackInfo {
  /** The workflow's name. Its second and later stacks add a number. */
  name: string;
  workflow: string;
  dir: string;
  env: Record<string, string>;
  services: Record<string, ServiceInfo>;
  seeded: boolean;
  /** Whether any service's state is restored before each test. */
  isRestored: boolean;
  /** Whether a snapshot holds anything. */
  savesState: boolean;
}

export interface KeptStack {
  name: string;
  project: string;
  info: StackInfo;
}

export interface RunReport {
  /** The crashes and failed removals that no test has reported. */
  problems: string[];
  timings: StackTimings[];
  kept?: KeptStack;
}

export type Fault = 'pause' | 'resume' | 'stop' | 'kill' | 'start' | 'restart';

/** The calls that the test runner makes to the supervisor. */
export interface RunnerCalls {
  /** Checks the description, and returns the address for workers. */
  open(run: RunDescription): Promise<string>;
  /** How many stacks the runtime has room for, such as in Docker's address pools. */
  roomForStacks(): Promise<number>;
  /** Changes how many stacks of each workflow may be up at once. */
  limitStacks(limits: [workflow: string, stacks: number][]): Promise<void>;
  /** Removes all stacks, except one that is kept. */
  close(): Promise<RunReport>;
}

export interface RunnerEvents {
  notice(message: string): void;
  /** A stack could not be started or seeded, so the run cannot go on. */
  startFailed(message: string): void;
}

export interface WorkerEvents extends MockCalls {
  crashed(message: string): void;
}
