import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { test } from '@playwright/test';
import { shortPath } from '../../common/index.ts';

/** Resolves a path from the folder of the running spec. */
export function fromSpec(...path: string[]): string {
  return resolve(dirname(test.info().file), ...path);
}

/** Returns the path, or throws if there is no such file. */
export function fileToUpload(path: string): string {
  if (!existsSync(path)) throw new Error(`There is no file ${shortPath(path)} to upload.`);
  return path;
}
