import type { Evidence } from '../evidence/evidence.ts';
import type { Verification } from '../verify/correction.ts';

/** Commits `files`, and reports on the current branch's pull request. It returns sentences for the user. */
export async function publish(
  _verified: { result: Verification; evidence: Evidence }[],
  _files: string[],
  _cwd: string,
): Promise<string[]> {
  return ['Nothing was committed or posted: pull requests are not supported yet.'];
}
