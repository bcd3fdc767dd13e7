/* The kit's environment variables, besides E2E_RUNTIME and E2E_BROWSER. */

import { plainError, readDuration, type TimeSetting } from '../common/index.ts';
import type { SoundstageConfig, StackSettings } from './config.ts';

export const MOST_STACKS = 32;
export const SWITCHES = ['E2E_KEEP', 'E2E_FRESH', 'E2E_COVERAGE'] as const;

export function startupTimeoutOf(config: SoundstageConfig): number {
  const setting = process.env.E2E_STARTUP_TIMEOUT?.trim();
  return setting ? millisecondsOf('E2E_STARTUP_TIMEOUT', setting, 'seconds') : configuredTimeoutOf(config);
}

export function configuredTimeoutOf({ startupTimeout }: SoundstageConfig): number {
  return millisecondsOf('startupTimeout', startupTimeout ?? 30_000, 'milliseconds');
}

function millisecondsOf(name: string, given: number | string, unit: TimeSetting['unit']): number {
  const { milliseconds, advice } = readDuration(given, { unit });
  if (advice === undefined) return milliseconds;
  throw plainError(`${name} is ${typeof given === 'string' ? `"${given}"` : given}. ${advice}`);
}

export function isStackCount(count: number): boolean {
  return Number.isInteger(count) && count >= 1 && count <= MOST_STACKS;
}

/** The number of stacks that the user has asked for, if any. */
export function stacksOf(workflow: StackSettings): number | undefined {
  const setting = process.env.E2E_STACKS;
  if (!setting) return workflow.stacks;
  if (isStackCount(Number(setting))) return Number(setting);
  throw plainError(`E2E_STACKS is "${setting}". Give a whole number from 1 to ${MOST_STACKS}.`);
}

export function checkSwitches(): void {
  for (const name of SWITCHES) isOn(name);
}

export function isOn(name: (typeof SWITCHES)[number]): boolean {
  const setting = process.env[name] ?? '';
  if (/^(1|true)$/i.test(setting)) return true;
  if (/^(|0|false)$/i.test(setting)) return false;
  throw plainError(`${name} is "${setting}". Use 1 or 0.`);
}
