/* The global set-up hands the supervisor to the scheduler through the config, which both are given. */

import type { FullConfig } from '@playwright/test';
import type { LaunchedSupervisor } from '../supervisor/launch.ts';

const SUPERVISOR = Symbol.for('soundstage.supervisor');

export function shareSupervisor(playwright: FullConfig, supervisor: LaunchedSupervisor): void {
  Reflect.defineProperty(playwright, SUPERVISOR, { value: supervisor, configurable: true });
}

/** There is none if the tests are only listed, or if the run repeats a setup project. */
export function supervisorOf(playwright: FullConfig): LaunchedSupervisor | undefined {
  return Reflect.get(playwright, SUPERVISOR);
}
