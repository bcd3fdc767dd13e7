import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

/** Nothing that is built depends on these, and `require-types` only holds copies. */
const NOT_SOURCE = /^(node_modules|dist|testing|require-types|\..*|.*\.test\.ts)$/;
const KNOWN = join(root, 'node_modules/.cache/fingerprints');
const LENGTH = 16;
/** Two writes that lie closer together than this can get the same time. */
const CLOCK_STEP_MS = 2000;

/**
 * A hash of the names and content of files and folders. Times do not count, so a checkout or a copy changes nothing.
 * @param {string[]} paths Relative to the project's root.
 * @param {string} [salt]
 */
export function fingerprint(paths, salt = '') {
  const files = paths.flatMap(filesIn);
  // Each run asks for megabytes of files, so the answer is kept until one of them is written to.
  const stats = files.map((file) => statSync(join(root, file)));
  const stamps = digestOf(JSON.stringify([files, stats.map(({ ctimeMs, size }) => [ctimeMs, size])]));
  const record = join(KNOWN, digestOf(JSON.stringify([paths, salt])));
  const [knownStamps, known] = existsSync(record) ? readFileSync(record, 'utf8').split(' ') : [];
  if (knownStamps === stamps && known?.length === LENGTH) return known;

  const isSettled = stats.every(({ ctimeMs }) => ctimeMs < Date.now() - CLOCK_STEP_MS);
  const hash = createHash('sha256').update(salt);
  for (const file of files) {
    const content = readFileSync(join(root, file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  const result = hash.digest('hex').slice(0, LENGTH);
  if (isSettled && existsSync(join(root, 'node_modules'))) {
    mkdirSync(KNOWN, { recursive: true });
    writeFileSync(record, `${stamps} ${result}`);
  }
  return result;
}

/** @param {string} text */
const digestOf = (text) => createHash('sha256').update(text).digest('hex');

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
