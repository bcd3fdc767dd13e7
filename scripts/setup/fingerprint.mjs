import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

/** Nothing that is built depends on these, and `require-types` only holds copies. */
const NOT_SOURCE = /^(node_modules|dist|testing|require-types|\..*|.*\.test\.ts)$/;

/**
 * A hash of the names and content of files and folders. Times do not count, so a checkout or a copy changes nothing.
 * @param {string[]} paths Relative to the project's root.
 * @param {string} [salt]
 */
export function fingerprint(paths, salt = '') {
  const hash = createHash('sha256').update(salt);
  for (const file of paths.flatMap(filesIn)) {
    const content = readFileSync(join(root, file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex').slice(0, 16);
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesIn(path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(join(root, path), { withFileTypes: true })
    .filter(({ name }) => !NOT_SOURCE.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isFile() ? `${path}/${entry.name}` : filesIn(`${path}/${entry.name}`)));
}
