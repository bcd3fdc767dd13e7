import { spawnSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { codeOf } from '../../../stack/errors.ts';
import { hasVariable, listProcesses } from './process-table.ts';

/** A program that we started, with all that it started in turn. */
export interface ProcessTree {
  /** Outside Windows, also the id of its process group. */
  pid: number;
  /** A variable that only this tree has. It gives away a daemon that has left both its group and its parent. */
  mark: string;
}

export const IS_WINDOWS = process.platform === 'win32';
const CHECK_MS = 50;
/** Long enough for Compose, or a stack's supervisor, to remove its containers. */
const GRACE_MS = 15_000;

/** Asks all of a tree to end, and kills what is left of it after a while. */
export async function stopTree(tree: ProcessTree): Promise<void> {
  if (IS_WINDOWS) {
    spawnSync('taskkill', ['/pid', String(tree.pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  let members = membersOf(tree);
  for (const [signal, waitMs] of [['SIGTERM', GRACE_MS] as const, ['SIGKILL', 1000] as const]) {
    for (const pid of members) send(pid, signal);
    const deadline = performance.now() + waitMs;
    while (members.length > 0 && performance.now() < deadline) {
      await delay(CHECK_MS);
      members = membersOf(tree, members);
    }
  }
}

/** `known` are members that may have lost their parent since they were found. */
export function membersOf({ pid: leader, mark }: ProcessTree, known: number[] = []): number[] {
  if (IS_WINDOWS) return [];
  const rows = listProcesses();
  const roots = rows.filter(({ pid, group }) => group === leader || known.includes(pid) || hasVariable(pid, mark));
  const members = new Set(roots.map(({ pid }) => pid));
  for (const member of members) {
    for (const { pid, parent } of rows) if (parent === member) members.add(pid);
  }
  return [...members];
}

/** Windows has no such signal. There, Ctrl-C reaches every process of the console by itself. */
export function signalGroup({ pid }: ProcessTree, signal: NodeJS.Signals): void {
  if (!IS_WINDOWS) send(-pid, signal);
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    // It is gone. macOS says EPERM while only zombies are left in a group.
    if (codeOf(error) !== 'ESRCH' && codeOf(error) !== 'EPERM') throw error;
  }
}
