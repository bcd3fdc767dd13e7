import { readDuration } from '../common/index.ts';
import { BlockedError } from './blocked-error.ts';

export interface RunOptions {
  framework?: string;
  allowRemote?: boolean;
  /** A file that gets the result as Markdown. */
  markdown?: string;
}

export interface RunSettings {
  timeoutSeconds: number;
  startupSeconds: number;
  /** Undefined leaves it to the framework. That is the default on a machine with a display. */
  headless: boolean | undefined;
  workers: number | undefined;
  retries: number | undefined;
  isCi: boolean;
}

export function readSettings(env: NodeJS.ProcessEnv, platform = process.platform): RunSettings {
  const read = <T>(name: string, wanted: string, parse: (text: string) => T | undefined): T | undefined => {
    const text = env[name]?.trim();
    if (!text) return undefined;
    const value = parse(text);
    if (value === undefined) throw new BlockedError(`${name} is "${env[name]}".`, `Set it to ${wanted}.`);
    return value;
  };
  const seconds = (name: string, doubtfulFrom?: number): number | undefined => {
    if (!env[name]?.trim()) return undefined;
    const { milliseconds, advice } = readDuration(env[name], { unit: 'seconds', doubtfulFrom });
    if (advice === undefined) return milliseconds / 1000;
    throw new BlockedError(`${name} is "${env[name]}".`, advice);
  };
  const count = (name: string, least: number): number | undefined =>
    read(name, `a whole number from ${least} to 999`, (text) =>
      /^\d{1,3}$/.test(text) && Number(text) >= least ? Number(text) : undefined,
    );
  const hasDisplay = platform === 'darwin' || platform === 'win32' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);

  return {
    timeoutSeconds: seconds('E2E_TIMEOUT', 10_000) ?? 300,
    startupSeconds: seconds('E2E_STARTUP_TIMEOUT') ?? 30,
    headless: read('E2E_HEADLESS', '1 or 0', parseSwitch) ?? (hasDisplay ? undefined : true),
    workers: count('E2E_WORKERS', 1),
    retries: count('E2E_RETRIES', 0),
    // Some CI services set the variable to their own name.
    isCi: parseSwitch(env.CI || '0') ?? true,
  };
}

function parseSwitch(text: string): boolean | undefined {
  if (/^(1|true|yes|on)$/i.test(text)) return true;
  return /^(0|false|no|off)$/i.test(text) ? false : undefined;
}
