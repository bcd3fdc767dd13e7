import { readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { plainError, shortPath } from '../../common/index.ts';

/** Returns the path itself if it is a file, or else each `*.flow.yml` in and under the folder. */
export function findFlows(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [resolve(path)];
  const files = flowsUnder(resolve(path));
  if (files.length === 0) throw plainError(`There is no *.flow.yml in ${shortPath(path) || 'this folder'}.`);
  return files;
}

export function flowsUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return flowsUnder(path);
      return /\.flow\.ya?ml$/.test(entry.name) ? [path] : [];
    })
    .sort();
}

/** Returns the name of a flow's file without `.flow.yml`. */
export const stemOf = (file: string): string => basename(file).replace(/(\.flow)?\.ya?ml$/, '') || 'flow';
