import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { codeOf } from '../errors.ts';

/** Names one process for good: the system gives a pid out again, but not with the same start. */
export interface ProcessId {
  pid: number;
  start: string;
}

interface Entry extends ProcessId {
  parent: number;
}

export function identify(pid: number): ProcessId | undefined {
  if (process.platform === 'win32') return send(pid, 0) ? { pid, start: '' } : undefined;
  const entry = process.platform === 'linux' ? fromProc(String(pid))[0] : fromPs('-p', String(pid))[0];
  return entry && { pid, start: entry.start };
}

export function isRunning({ pid, start }: ProcessId): boolean {
  return identify(pid)?.start === start;
}

/** Signals a process group, and its leader's descendants that have left it, as PostgreSQL's do. */
export function signalTree(leader: number, signal: NodeJS.Signals): void {
  // A stopped group cannot fork while its children are looked for.
  if (!send(-leader, signal === 'SIGCONT' ? signal : 'SIGSTOP')) return;
  const all = process.platform === 'linux' ? readdirSync('/proc').flatMap(fromProc) : fromPs('-A');
  const tree = new Set([leader]);
  for (const member of tree) for (const { pid, parent } of all) if (parent === member) tree.add(pid);
  for (const pid of tree) send(pid, signal);
  send(-leader, signal);
}

/** Returns whether there was anyone to signal. A negative pid is a process group. */
export function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    // macOS says EPERM while only zombies are left in a group.
    if (codeOf(error) === 'ESRCH' || codeOf(error) === 'EPERM') return false;
    throw error;
  }
}

function fromProc(name: string): Entry[] {
  if (!/^\d+$/.test(name)) return [];
  try {
    const stat = readFileSync(`/proc/${name}/stat`, 'utf8');
    // The program's name, in brackets, may have any character.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? [] : [{ pid: Number(name), parent: Number(fields[1]), start: fields[19] ?? '' }];
  } catch {
    return [];
  }
}

function fromPs(...selection: string[]): Entry[] {
  const env = { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' };
  const { stdout } = spawnSync('ps', [...selection, '-o', 'pid=,ppid=,stat=,lstart='], { encoding: 'utf8', env });
  return [...(stdout ?? '').matchAll(/^ *(\d+) +(\d+) +[^Z ]\S* +(.*\S)/gm)].map(([, pid, parent, start = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    start,
  }));
}
