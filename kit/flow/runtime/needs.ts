import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { processVariable, type ReadVariable } from './variables.ts';

/** Returns a sentence that names the first missing program or variable, or undefined if all are there. */
export function unmetNeed(
  needs: { programs?: string[]; env?: string[] },
  read: ReadVariable = processVariable,
): string | undefined {
  const program = needs.programs?.find((name) => !isInstalled(name));
  const variable = needs.env?.find((name) => !read(name));
  return (program && `${program} is not installed.`) ?? (variable && `${variable} is not set.`);
}

function isInstalled(program: string): boolean {
  const folders = program.includes('/') ? [''] : (processVariable('PATH') ?? '').split(delimiter);
  return folders.some((folder) => {
    try {
      accessSync(resolve(folder, program), constants.X_OK);
      return statSync(resolve(folder, program)).isFile();
    } catch {
      // The program is not in this folder, or may not be run.
      return false;
    }
  });
}
