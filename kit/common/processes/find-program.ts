import { delimiter, resolve } from 'node:path';
import which from 'which';

/** The paths of all programs with these names, by name and then by folder. The default folders are those of the PATH. */
export function findPrograms(names: string[], folders?: string[]): string[] {
  const path = folders?.filter(Boolean).join(delimiter);
  return path === '' ? [] : names.flatMap((name) => which.sync(name, { path, all: true, nothrow: true }) ?? []);
}

export function findProgram(names: string[], folders?: string[]): string | undefined {
  return findPrograms(names, folders)[0];
}

/** Whether a process in `cwd`, with this value of PATH, would find the program. */
export function canRun(program: string, cwd: string = process.cwd(), path: string = process.env.PATH ?? ''): boolean {
  const folders = path.split(delimiter).map((folder) => resolve(cwd, folder));
  return findProgram([program.includes('/') ? resolve(cwd, program) : program], folders) !== undefined;
}
