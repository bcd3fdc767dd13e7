/* The kit's environment variables, besides E2E_RUNTIME and E2E_BROWSER. */

import type { SoundstageConfig, Workflow } from './config.ts';
import { plainError } from './errors.ts';

export const MOST_STACKS = 32;
const SWITCHES = ['E2E_KEEP', 'E2E_FRESH'] as const;

export function startupTimeoutOf(config: SoundstageConfig): number {
  const setting = process.env.E2E_STARTUP_TIMEOUT;
  if (!setting) return config.startupTimeout ?? 30_000;
  const seconds = Number(setting);
  if (seconds > 0 && seconds <= 86_400) return seconds * 1000;
  throw plainError(`E2E_STARTUP_TIMEOUT is "${setting}". Give a number of seconds, from above 0 to 86400.`);
}

export function isStackCount(count: number): boolean {
  return Number.isInteger(count) && count >= 1 && count <= MOST_STACKS;
}

export function stacksOf(workflow: Workflow): number {
  const setting = process.env.E2E_STACKS;
  if (!setting) return workflow.stacks ?? 1;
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
