import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { lockLimitOf, type ProcessRow, withVariable } from './process-table.ts';

/*
 * A mark is the name of a variable that all processes of one tree inherit. A daemon loses it when it clears its
 * environment, or overwrites it with a title as nginx and Redis do. So on Linux a command can also carry the mark as a
 * number in its limit on file locks, which every child inherits and the kernel does not enforce.
 */

const PREFIX = 'SOUNDSTAGE_TREE_';
const PRLIMIT = '/usr/bin/prlimit';

/** A program and its arguments. */
export type Command = readonly [string, ...string[]];

let canSetLimit: boolean | undefined;

export function newMark(): string {
  return PREFIX + randomBytes(8).toString('hex');
}

export function withoutMarks(variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !name.startsWith(PREFIX)));
}

/** The command with the mark in its limits, where the machine allows that. It keeps its pid and its environment. */
export function markedCommand(command: Command, mark: string): Command {
  const options = [`--locks=${limitOf(mark)}:`, '--'];
  canSetLimit ??= spawnSync(PRLIMIT, [...options, PRLIMIT, '--version']).status === 0;
  return canSetLimit ? [PRLIMIT, ...options, ...command] : command;
}

/** The pids of the processes that carry the mark in either way. */
export function withMark(rows: ProcessRow[], mark: string): number[] {
  const limited = rows.filter(({ pid }) => lockLimitOf(pid) === limitOf(mark));
  return [...withVariable(rows, mark), ...limited.map(({ pid }) => pid)];
}

/** The mark's last 48 random bits, in a number far above any limit that a person would set. */
function limitOf(mark: string): string {
  return String(Number.parseInt(`1${mark.slice(-12)}`, 16));
}
