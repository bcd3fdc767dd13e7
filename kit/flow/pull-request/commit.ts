import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { messageOf, shortPath } from '../../common/index.ts';
import { run } from './programs.ts';

export interface Committed {
  /** The short hash of the commit, or undefined if nothing was committed. */
  hash?: string;
  sentences: string[];
}

/** Commits those of `files` that have changed or are new. Everything else in the index stays as it is. */
export async function commit(files: string[], message: string, cwd: string): Promise<Committed> {
  if (files.length === 0) return { sentences: ['Nothing was committed, since no flow passed.'] };
  const sentences: string[] = [];
  try {
    const root = realpathSync(await run('git', ['rev-parse', '--show-toplevel'], cwd));
    const inside = new Set<string>();
    for (const file of files.filter((file) => existsSync(file))) {
      const path = relative(root, realpathSync(file));
      if (isAbsolute(path) || path.startsWith(`..${sep}`))
        sentences.push(`${shortPath(file)} is outside the repository, and was not committed.`);
      else inside.add(path);
    }
    const states = await statesOf([...inside], root);
    const pathsWith = (fits: (state: string) => boolean): string[] =>
      states.filter(({ state }) => fits(state)).map(({ path }) => path);
    for (const path of pathsWith((state) => state === '!!'))
      sentences.push(`${path} is ignored by git, and was not committed.`);
    const changed = pathsWith((state) => state !== '!!');
    if (changed.length === 0) return { sentences: [...sentences, 'There was no change to commit.'] };

    const branch = await run('git', ['branch', '--show-current'], root);
    if (!branch) throw new Error('no branch is checked out');
    const untracked = pathsWith((state) => state === '??');
    await commitOnly(changed, untracked, message, root);
    const hash = await run('git', ['rev-parse', '--short', 'HEAD'], root);
    return {
      hash,
      sentences: [...sentences, `Committed ${changed.join(', ')} to ${branch} as ${hash}. It is not pushed.`],
    };
  } catch (error) {
    return { sentences: [...sentences, `Nothing was committed: ${messageOf(error)}.`] };
  }
}

/** Returns the paths that differ from the last commit, each with its two letters from `git status`. */
async function statesOf(paths: string[], root: string): Promise<{ state: string; path: string }[]> {
  if (paths.length === 0) return [];
  const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignored'];
  const lines = (await run('git', ['status', ...flags, ...literally(paths)], root)).split('\0').filter(Boolean);
  return lines.map((line) => ({ state: line.slice(0, 2), path: line.slice(3) }));
}

async function commitOnly(paths: string[], untracked: string[], message: string, root: string): Promise<void> {
  // `git commit --only` refuses a file that git does not know yet.
  if (untracked.length > 0) await run('git', ['add', '--intent-to-add', ...literally(untracked)], root);
  try {
    await run('git', ['commit', '--quiet', '--only', '--file=-', ...literally(paths)], root, message);
  } catch (error) {
    if (untracked.length > 0) await run('git', ['rm', '--quiet', '--cached', ...literally(untracked)], root);
    throw error;
  }
}

/** Marks paths as literal, since a `*` or `[` in a name would match other files. */
const literally = (paths: string[]): string[] => ['--', ...paths.map((path) => `:(literal)${path}`)];
