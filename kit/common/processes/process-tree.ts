import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { withMark } from './process-mark.ts';
import { IS_WINDOWS, identify, listProcesses, type ProcessRow, send } from './process-table.ts';

const CHECK_MS = 20;
const KILL_WAIT_MS = 5000;

/** A program that we started, with all that it started in turn. */
export interface ProcessTree {
  /** Outside Windows, also the id of its process group. */
  pid: number;
  start: string | undefined;
  /** A variable that only this tree has. It gives away a daemon that has left both its group and its parent. */
  mark: string;
}

/** Without a pid, only the mark counts. Use that once the first process has ended, since its id may be another's. */
type KnownTree = Pick<ProcessTree, 'mark'> & Partial<ProcessTree>;

export const newMark = (): string => `SOUNDSTAGE_TREE_${randomBytes(8).toString('hex')}`;

/** Call it right after the start, while the pid is sure to be the program's. */
export const treeOf = (pid: number, mark: string): ProcessTree => ({ pid, mark, start: identify(pid)?.start });

/** `known` are members that may have lost their parent since they were found. */
export function membersOf({ pid: leader, start, mark }: KnownTree, known: number[] = []): number[] {
  if (IS_WINDOWS) return [];
  const rows = listProcesses();
  const isReused = rows.some((row) => row.pid === leader && row.start !== start);
  const isLed = ({ pid, group, session }: ProcessRow): boolean =>
    leader !== undefined && !isReused && [pid, group, session].includes(leader);
  const roots = rows.filter((row) => isLed(row) || known.includes(row.pid));
  return withDescendants([...roots.map(({ pid }) => pid), ...withMark(rows, mark)], rows);
}

/** Asks all of a tree to end, and kills what is left of it after `graceMs`. */
export async function stopTree(tree: KnownTree, graceMs: number): Promise<void> {
  let members = membersOf(tree);
  for (const pid of members) send(pid, 'SIGTERM');
  for (const deadline = performance.now() + graceMs; members.length > 0 && performance.now() < deadline; ) {
    await pause(CHECK_MS);
    members = membersOf(tree, members);
  }
  await killTree(tree, members);
}

export async function killTree(tree: KnownTree, known: number[] = []): Promise<void> {
  if (IS_WINDOWS && tree.pid) spawnSync('taskkill', ['/pid', String(tree.pid), '/t', '/f'], { windowsHide: true });
  let members = membersOf(tree, known);
  for (const deadline = performance.now() + KILL_WAIT_MS; members.length > 0 && performance.now() < deadline; ) {
    for (const pid of members) send(pid, 'SIGKILL');
    await pause(CHECK_MS);
    members = membersOf(tree, members);
  }
}

/** Windows has no such signal. There, Ctrl-C reaches every process of the console by itself. */
export function signalGroup({ pid }: ProcessTree, signal: NodeJS.Signals): void {
  if (!IS_WINDOWS) send(-pid, signal);
}

/** Signals a process group at once, its leader's descendants that have left it, as PostgreSQL's do, and all with the mark. */
export function signalTree(leader: number, signal: 'SIGKILL' | 'SIGSTOP' | 'SIGCONT', mark?: string): void {
  // A stopped group cannot fork while its children are looked for.
  if (!send(-leader, signal === 'SIGCONT' ? signal : 'SIGSTOP')) return;
  const rows = listProcesses();
  for (const pid of withDescendants([leader, ...(mark ? withMark(rows, mark) : [])], rows)) send(pid, signal);
  send(-leader, signal);
}

function withDescendants(roots: number[], rows: ProcessRow[]): number[] {
  const members = new Set(roots);
  for (const member of members) for (const { pid, parent } of rows) if (parent === member) members.add(pid);
  return [...members];
}
