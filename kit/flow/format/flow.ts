import type { Locator } from './locator.ts';
import type { Path } from './main-problem.ts';
import type { Mapping, StoredFingerprint } from './mapping.ts';
import { ACTIONS, EXPECTATIONS, type WrittenStep } from './step-schemas.ts';
import type { Scope } from './template.ts';
import type { Place, YamlFile } from './yaml-file.ts';

/** Where something is written, for changing it. */
export interface Source {
  file: string;
  path: Path;
}

/** An element that a step names. */
export interface Target {
  /** In the mapping. */
  name?: string;
  /** Its texts are templates in the step's scope. */
  locator: Omit<Locator, 'within'>;
  within?: Target;
  fingerprint?: StoredFingerprint;
  /** Of its locator. */
  source: Source;
}

/** A step that is ready to run. Its texts are templates in its `scope`, and a page's name has become its path. */
export type Step = Exclude<WrittenStep, { verb: 'include' }> & {
  /** It holds no secret. */
  title: string;
  target?: Target;
  scope: Scope;
  place: Place;
  source: Source;
};

export type StepOf<Verb extends Step['verb']> = Extract<Step, { verb: Verb }>;

/** A flow, with the steps of those that it includes. */
export interface LoadedFlow {
  /** Absolute. */
  file: string;
  name: string;
  workflow?: string;
  tags: string[];
  /** The names of its own. */
  variables: string[];
  mapping?: Mapping;
  /** Also those of the flows that it includes. */
  secrets: string[];
  steps: Step[];
  /** All that were read for it, by their paths. */
  files: Map<string, YamlFile>;
}

export const isAction = ({ verb }: Step): boolean => verb in ACTIONS;
export const isCheck = ({ verb }: Step): boolean => verb in EXPECTATIONS || verb === 'checkpoint';
export const isOptional = (step: Step): boolean => 'optional' in step && step.optional === true;
export const navigates = ({ verb }: Step): boolean => ['goTo', 'back', 'reload'].includes(verb);
export const needsBrowser = ({ steps }: LoadedFlow): boolean => steps.some(({ verb }) => verb !== 'checkpoint');

/** In milliseconds. That of an optional step is how long its element has to show. */
export function timeoutOf(step: Step): number {
  if (step.timeout) return step.timeout;
  if (isOptional(step)) return 2000;
  if (navigates(step)) return 15_000;
  return 'run' in step ? 30_000 : 5000;
}

/** A target, and those that it lies within. */
export const chainOf = (target: Target | undefined): Target[] => (target ? [target, ...chainOf(target.within)] : []);
