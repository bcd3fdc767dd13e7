import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { openSync, readdirSync, readFileSync, statSync, writeSync } from 'node:fs';
import type { Socket } from 'node:net';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { debugLog, ignoreError } from '../debug.ts';
import { packageFile, removePath } from '../paths.ts';
import { endMembers, type TreeRecord } from './process-members.ts';
import { identify, isRunning, type ProcessId } from './process-table.ts';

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

/** Has a process tree ended or a path removed when this process ends. Returns a function that cancels this. */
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
export function temporaryPath(path: string): () => void {
  const cancel = reapOnExit({ path });
  return () => {
    removePath(path);
    cancel();
  };
}

function startReaper(): number {
  const path = join(tmpdir(), `${LIST_PREFIX}${randomUUID()}`);
  const file = openSync(path, 'ax+', 0o600);
  appendLine(file, { version: 1, host: hostname(), owner: identify(process.pid) as ProcessId });
  // It gets the open file, because the folder may be removed first. It gets no variables, so that it carries no mark.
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

/** Removes the leftovers of a list, and then the list. Processes go first, since they may write to the paths. */
export async function reapList(path: string, text: string): Promise<void> {
  const entries = linesOf(text).slice(1) as Entry[];
  const leftovers = [...new Map(entries.map(({ id, leftover }) => [id, leftover])).values()];
  await Promise.all(leftovers.map((leftover) => leftover?.tree && endMembers(leftover.tree)));
  for (const leftover of leftovers) if (leftover?.path) removePath(leftover.path);
  removePath(path);
}

/** Reaps the lists whose owner has ended: all of this user's, or only the list of `owner`. */
export async function reapAbandoned(owner?: ProcessId): Promise<void> {
  for (const name of readdirSync(tmpdir()).filter((name) => name.startsWith(LIST_PREFIX))) {
    const path = join(tmpdir(), name);
    const text = readOwnList(path) ?? '';
    const [header] = linesOf(text) as Header[];
    // A container can share the temporary folder, and its pids mean nothing here.
    if (header?.version !== 1 || header.host !== hostname()) continue;
    if (isRunning(header.owner) || (owner && owner.pid !== header.owner.pid)) continue;
    debugLog('process', `removing what pid ${header.owner.pid} left behind`);
    await reapList(path, text);
  }
}

function readOwnList(path: string): string | undefined {
  try {
    // A list says what to kill and remove, so another user's is not trusted.
    return process.getuid && statSync(path).uid !== process.getuid() ? undefined : readFileSync(path, 'utf8');
  } catch (error) {
    // Its reaper can finish at any moment.
    return ignoreError(`reading ${path}`)(error);
  }
}

/** The last line is left out if it is not complete. */
function linesOf(text: string): unknown[] {
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
