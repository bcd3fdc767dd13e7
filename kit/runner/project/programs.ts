import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { IS_WINDOWS } from '../../common/index.ts';

const ENDINGS = IS_WINDOWS ? ['.exe', '.cmd', '.bat'] : [''];

/** The first of these programs that is in one of the folders. */
export function findProgram(names: string[], folders = (process.env.PATH ?? '').split(delimiter)): string | undefined {
  return names
    .flatMap((name) => folders.filter(Boolean).flatMap((folder) => ENDINGS.map((end) => join(folder, name + end))))
    .find(isRunnable);
}

function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
