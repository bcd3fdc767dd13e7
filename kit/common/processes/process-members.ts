import { spawnSync } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';
import { withMark } from './process-mark.ts';
import { IS_WINDOWS, listProcesses, type ProcessId, type ProcessRow, sendSignal } from './process-table.ts';

const CHECK_MS = 20;
const KILL_WAIT_MS = 5000;

/** The facts by which the processes of a tree are found and ended, also from another process. */
export interface TreeRecord {
  /** The first process. Outside Windows, its pid is also the id of its process group. */
  leader?: ProcessId;
  /** A variable that only this tree has. It identifies a daemon that has left both its group and its parent. */
  mark?: string;
  /** How long the processes get between SIGTERM and SIGKILL. With 0 they are killed at once. */
  graceMs: number;
}

/** The pids of a tree's living processes. `known` are members that may have lost their parent since they were found. */
export function membersOf({ leader, mark }: TreeRecord, known: number[] = []): number[] {
  if (IS_WINDOWS) return [];
  const rows = listProcesses();
  const isPidReused = rows.some(({ pid, start }) => pid === leader?.pid && start !== leader.start);
  const belongsToLeader = ({ pid, group, session }: ProcessRow): boolean =>
    leader !== undefined && !isPidReused && [pid, group, session].includes(leader.pid);
  const members = new Set([
    ...rows.filter((row) => belongsToLeader(row) || known.includes(row.pid)).map(({ pid }) => pid),
    ...(mark ? withMark(rows, mark) : []),
  ]);
  for (const member of members) for (const { pid, parent } of rows) if (parent === member) members.add(pid);
  return [...members];
}

/** Asks all processes of a tree to end, and kills those that are left after its grace period. */
export async function endMembers(tree: TreeRecord): Promise<void> {
  if (IS_WINDOWS && tree.leader)
    spawnSync('taskkill', ['/pid', String(tree.leader.pid), '/t', '/f'], { windowsHide: true });
  let members = membersOf(tree);
  const signalMembers = (signal: NodeJS.Signals): void => {
    for (const pid of members) sendSignal(pid, signal);
  };

  if (tree.graceMs > 0) {
    signalMembers('SIGTERM');
    // A paused process acts on SIGTERM only when it runs again.
    signalMembers('SIGCONT');
  }
  const killAt = performance.now() + tree.graceMs;
  while (members.length > 0 && performance.now() < killAt + KILL_WAIT_MS) {
    if (performance.now() >= killAt) signalMembers('SIGKILL');
    await pause(CHECK_MS);
    members = membersOf(tree, members);
  }
}
