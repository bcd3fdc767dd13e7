import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { codeOf } from '../errors.ts';

export const IS_WINDOWS: boolean = process.platform === 'win32';

/** Identifies one process. The system uses a pid again, but not with the same start time. */
export interface ProcessId {
  pid: number;
  start: string;
}

export interface ProcessRow extends ProcessId {
  parent: number;
  group: number;
  /** Only Linux reports the session. */
  session?: number;
}

/** The living processes of Linux or macOS. A zombie, which only waits for its parent to notice, does not count. */
export function listProcesses(): ProcessRow[] {
  // Slim containers have no `ps`.
  if (process.platform !== 'linux') return fromPs('-A');
  return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? fromProc(Number(name)) : []));
}

export function identify(pid: number): ProcessId | undefined {
  if (IS_WINDOWS) return sendSignal(pid, 0) ? { pid, start: '' } : undefined;
  const [row] = process.platform === 'linux' ? fromProc(pid) : fromPs('-p', String(pid));
  return row && { pid, start: row.start };
}

export function thisProcess(): ProcessId {
  return identify(process.pid) ?? { pid: process.pid, start: '' };
}

export function isRunning({ pid, start }: ProcessId): boolean {
  return identify(pid)?.start === start;
}

/** The pids of the processes that have inherited a variable. A process that sets its title can hide it. */
export function withVariable(processes: ProcessRow[], name: string): number[] {
  const pids = processes.map(({ pid }) => pid);
  if (process.platform === 'linux') return pids.filter((pid) => `\0${readProc(pid, 'environ')}`.includes(`\0${name}=`));
  // With -E, the environment follows the command.
  const rows = ps('-A', '-E', '-ww', '-o', 'pid=', '-o', 'command=').split('\n');
  const found = rows.filter((row) => row.includes(` ${name}=`)).map((row) => Number.parseInt(row, 10));
  return pids.filter((pid) => found.includes(pid));
}

/** A process's soft limit on file locks. Only Linux has one. */
export function lockLimitOf(pid: number): string | undefined {
  return /^Max file locks +(\S+)/m.exec(readProc(pid, 'limits'))?.[1];
}

/** Sends a signal, and returns whether any process was there to get it. A negative pid is a process group. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    // macOS says EPERM while only zombies are left in a group.
    if (codeOf(error) === 'ESRCH' || codeOf(error) === 'EPERM') return false;
    throw error;
  }
}

function fromProc(pid: number): ProcessRow[] {
  // The program's name comes first, in brackets, and may hold any character.
  const fields = readProc(pid, 'stat')
    .replace(/^.*\) /s, '')
    .split(' ');
  const [state, parent, group, session] = fields;
  if (!state || state === 'Z') return [];
  return [{ pid, parent: Number(parent), group: Number(group), session: Number(session), start: fields[19] ?? '' }];
}

function fromPs(...selection: string[]): ProcessRow[] {
  const columns = ['pid', 'ppid', 'pgid', 'stat', 'lstart'].flatMap((column) => ['-o', `${column}=`]);
  const rows = ps(...selection, ...columns).matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(.*\S)/gm);
  return [...rows].map(([, pid, parent, group, start = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    start,
  }));
}

function ps(...args: string[]): string {
  const env = { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' };
  return spawnSync('ps', args, { encoding: 'utf8', env, maxBuffer: 64 * 1024 ** 2 }).stdout ?? '';
}

function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    // The process has ended, or belongs to another user.
    return '';
  }
}
