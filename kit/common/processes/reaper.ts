import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { openSync, readdirSync, readFileSync, statSync, writeSync } from 'node:fs';
import type { Socket } from 'node:net';
import { hostname, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { attempt, debugLog, ignoreError } from '../debug.ts';
import { packageFile, removePath } from '../paths.ts';
import { endMembers, type TreeRecord } from './process-members.ts';
import { IS_WINDOWS, identify, isRunning, type ProcessId } from './process-table.ts';

/*
 * The reaper removes what a process leaves behind, however that process ends. The owner appends its leftovers to a
 * list in the temporary folder. The reaper is a detached process that reads the list when its pipe to the owner
 * closes. If the reaper is killed too, the list stays, and `reapAbandoned` does the work later.
 *
 * A list is JSON lines: the header, and then one entry for each leftover that is added or cancelled.
 */

const LIST_PREFIX = 'soundstage_reaper-';

export type Leftover = { tree: TreeRecord; path?: undefined } | { path: string; tree?: undefined };
type Header = { version: 1; host: string; owner: ProcessId };
/** An entry without a leftover cancels the earlier one with its id. */
type Entry = { id: number; leftover?: Leftover };

const pendingIds = new Set<number>();
let lastId = 0;
let listFile: number | undefined;

/** Asks the reaper to end a process tree, or to remove a path, when this process ends. Returns a function to cancel. */
export function reapOnExit(leftover: Leftover): () => void {
  listFile ??= startReaper();
  const [file, id] = [listFile, ++lastId];
  pendingIds.add(id);
  appendLine(file, { id, leftover });
  return () => {
    if (pendingIds.delete(id)) appendLine(file, { id });
  };
}

/** Returns a function that removes the path. If it is never called, the reaper removes the path. */
export function temporaryPath(given: string): () => void {
  // The reaper has another working folder.
  const path = resolve(given);
  const cancel = reapOnExit({ path });
  return () => {
    removePath(path);
    cancel();
  };
}

function startReaper(): number {
  const path = resolve(tmpdir(), `${LIST_PREFIX}${randomUUID()}`);
  const file = openSync(path, 'ax+', 0o600);
  appendLine(file, { version: 1, host: hostname(), owner: identify(process.pid) as ProcessId });
  // The reaper gets the open file, because the folder may be removed first. It gets no variables, and so no tree's mark.
  const reaper = spawn(process.execPath, [packageFile('dist/common/processes/reaper-main.js'), path], {
    cwd: packageFile('.'),
    env: {},
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore', file],
  });
  reaper.on('error', ignoreError('starting the reaper')).unref();
  (reaper.stdin as Socket).unref();
  debugLog('process', `started the reaper as pid ${reaper.pid}, with the list ${path}`);
  process.once('exit', () => {
    if (pendingIds.size > 0) return;
    reaper.kill('SIGKILL');
    removePath(path);
  });
  return file;
}

function appendLine(file: number, line: Header | Entry): void {
  writeSync(file, `${JSON.stringify(line)}\n`);
}

/** Returns the leftovers of a list that have not been cancelled. */
export function leftoversIn(text: string): Leftover[] {
  const entries = linesOf(text).slice(1) as Entry[];
  return [...new Map(entries.map(({ id, leftover }) => [id, leftover])).values()].flatMap((leftover) => leftover ?? []);
}

/** Removes the leftovers, and then their list. Processes go first, since they may write to the paths. */
export async function reap(listPath: string, leftovers: Leftover[]): Promise<void> {
  await Promise.all(leftovers.map(({ tree }) => tree && endMembers(tree)));
  for (const path of [...leftovers.flatMap(({ path }) => path ?? []), listPath])
    attempt(`removing ${path}`, () => removePath(path));
}

/** Reaps the lists whose owner has ended: all of this user's, or only the list of `owner`. */
export async function reapAbandoned(owner?: ProcessId): Promise<void> {
  for (const name of readdirSync(tmpdir()).filter((name) => name.startsWith(LIST_PREFIX))) {
    const path = join(tmpdir(), name);
    // The list's own reaper can remove it at any moment, and a power cut can damage it.
    const list = attempt(`reading ${path}`, () => readAbandonedList(path));
    if (!list || (owner && owner.pid !== list.owner.pid)) continue;
    debugLog('process', `removing what pid ${list.owner.pid} left behind`);
    await reap(path, list.leftovers.map(withoutStaleLeader));
  }
}

function readAbandonedList(path: string): { owner: ProcessId; leftovers: Leftover[] } | undefined {
  // A list says what to kill and remove, so another user's is not trusted.
  if (process.getuid && statSync(path).uid !== process.getuid()) return undefined;
  const [header] = linesOf(readFileSync(path, 'utf8')) as Header[];
  // A container can share the temporary folder, and its pids mean nothing here.
  if (header?.version !== 1 || header.host !== hostname() || isRunning(header.owner)) return undefined;
  // The list is read again, because its owner may have added to it before it ended.
  return { owner: header.owner, leftovers: leftoversIn(readFileSync(path, 'utf8')) };
}

/**
 * An abandoned list can be days old, so a leader's pid may now be the id of another program's process group. The pid
 * is used only if the same process still has it, which Windows cannot tell. Otherwise the mark alone finds the tree.
 */
function withoutStaleLeader(leftover: Leftover): Leftover {
  const { tree } = leftover;
  if (!tree?.leader || (!IS_WINDOWS && isRunning(tree.leader))) return leftover;
  return { tree: { ...tree, leader: undefined } };
}

/** The last line is left out if it is not complete. */
function linesOf(text: string): unknown[] {
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
