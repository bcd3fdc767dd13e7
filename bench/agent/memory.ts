import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { listProcesses } from '../../kit/common/processes/process-table.ts';

/** Of a process and all that it has started. */
export function memoryOf(root: number): { megabytes: number; processes: number } {
  const [members, rows] = [new Set([root]), listProcesses()];
  for (const member of members) for (const { pid, parent } of rows) if (parent === member) members.add(pid);
  return { megabytes: [...members].reduce((sum, pid) => sum + kilobytesOf(pid), 0) / 1024, processes: members.size };
}

/** Linux tells a process's share of the pages that several have, which Chromium's do. */
function kilobytesOf(pid: number): number {
  try {
    if (process.platform !== 'linux') return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)]));
    return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
  } catch {
    return 0;
  }
}
