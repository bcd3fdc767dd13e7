import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
}

/** The living processes of Linux or macOS. A zombie, which only waits for its parent to notice, does not count. */
export function listProcesses(): ProcessRow[] {
  // Slim containers have no `ps`.
  const rows = process.platform === 'linux' ? fromProc() : fromPs();
  return rows.flatMap(([pid, state, parent, group]) =>
    state && !state.startsWith('Z') ? [{ pid: Number(pid), parent: Number(parent), group: Number(group) }] : [],
  );
}

/** Whether a process has inherited a variable. Only Linux tells. */
export function hasVariable(pid: number, name: string): boolean {
  return `\0${readProc(pid, 'environ')}`.includes(`\0${name}=`);
}

function fromProc(): string[][] {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  // The program's name comes first, in brackets, and may hold any character.
  return pids.map((pid) => [
    pid,
    ...readProc(pid, 'stat')
      .replace(/^.*\) /s, '')
      .split(' '),
  ]);
}

function fromPs(): string[][] {
  const table = execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'stat=', '-o', 'ppid=', '-o', 'pgid='], {
    encoding: 'utf8',
  });
  return table.split('\n').map((line) => line.trim().split(/\s+/));
}

function readProc(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}
