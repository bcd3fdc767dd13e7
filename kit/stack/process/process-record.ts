import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { identify, isRunning, type ProcessId } from './process-table.ts';

/* A stack's folder says which processes are its own, for the day that its supervisor is killed. */

const SUFFIX = '.process.json';

export function recordProcess(stackDir: string, service: string, pid: number): void {
  const id = identify(pid);
  if (id) writeFileSync(join(stackDir, `.${service}${SUFFIX}`), JSON.stringify(id));
}

/** Those that still run. */
export function recordedProcesses(stackDir: string): ProcessId[] {
  return readdirSync(stackDir)
    .filter((name) => name.startsWith('.') && name.endsWith(SUFFIX))
    .map((name): ProcessId => JSON.parse(readFileSync(join(stackDir, name), 'utf8')))
    .filter(isRunning);
}
