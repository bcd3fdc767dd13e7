import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, plainError } from '../../common/index.ts';
import { DURATIONS_FILE, type Durations, parseDurations } from './durations.ts';

/** A record, or the words that complete "The record is …". */
export type FoundDurations = Durations | 'missing' | 'not committed' | 'damaged' | 'of a later version';

export function durationsOnDisk(folder: string): FoundDurations {
  const path = join(folder, DURATIONS_FILE);
  if (!existsSync(path)) return 'missing';
  return parseDurations(attempt('reading the durations', () => readFileSync(path, 'utf8')) ?? '');
}

/**
 * The record that all shards of a run see. Shards with different records would leave tests out, so in a Git checkout it
 * is read from the commit, which neither a cache nor a refresh can change. Elsewhere the file is one of the sources.
 */
export function durationsForShards(folder: string): FoundDurations {
  const git = (...args: string[]) =>
    spawnSync('git', args, { cwd: folder, encoding: 'utf8', maxBuffer: Infinity, windowsHide: true });
  const listed = git('ls-tree', '-z', '--name-only', 'HEAD');
  if (listed.status !== 0 || !listed.stdout) return durationsOnDisk(folder);
  if (!listed.stdout.split('\0').includes(DURATIONS_FILE))
    return existsSync(join(folder, DURATIONS_FILE)) ? 'not committed' : 'missing';
  const { status, stdout, stderr } = git('cat-file', 'blob', `HEAD:./${DURATIONS_FILE}`);
  if (status === 0) return parseDurations(stdout);
  throw plainError(
    `Soundstage: Git cannot read the committed ${DURATIONS_FILE}, by which the other shards split the tests. ` +
      `Check the commit out again. ${stderr?.trim() ?? ''}`,
  );
}
