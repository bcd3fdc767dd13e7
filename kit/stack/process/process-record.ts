import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { identify, isRunning, type ProcessId } from '../../common/index.ts';

/* A stack's folder says which processes are its own, for the day that its supervisor is killed. */

const SUFFIX = '.process.json';
const MARK_FILE = /^\.(SOUNDSTAGE_TREE_[\da-f]{16})$/;

export function recordProcess(stackDir: string, service: string, pid: number): void {
  const id = identify(pid);
  if (id) writeFileSync(join(stackDir, `.${service}${SUFFIX}`), JSON.stringify(id));
}

/** Call it before the first process with that mark starts. */
export function recordMark(stackDir: string, mark: string): void {
  writeFileSync(join(stackDir, `.${mark}`), '');
}

export function recordedMarks(stackDir: string): string[] {
  return readdirSync(stackDir).flatMap((name) => MARK_FILE.exec(name)?.[1] ?? []);
}

/** Those that still run. */
export function recordedProcesses(stackDir: string): ProcessId[] {
  return readdirSync(stackDir)
    .filter((name) => name.startsWith('.') && name.endsWith(SUFFIX))
    .map((name): ProcessId => JSON.parse(readFileSync(join(stackDir, name), 'utf8')))
    .filter(isRunning);
}
