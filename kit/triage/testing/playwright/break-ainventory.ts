import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { ALL_BUILDS, BUILDS, ensureBuilds } from '../../../../scripts/setup/builds.mjs';
import { MUTANTS } from '../../../../scripts/suite/mutants/index.ts';
import { copyProject } from '../../../../scripts/suite/mutation/copy.ts';
import { mutate, sideOf } from '../../../../scripts/suite/mutation/mutant.ts';
import type { Breakage } from './breakages/breakage.ts';
import { repository } from './recording.ts';
import { runForReport } from './run-playwright.ts';

/** Runs one test of aInventory's suite in `dir`, on a copy with a bug. */
export async function breakAinventory(dir, { mutant, tests }: Breakage) {
  const bug = typeof mutant === 'string' ? MUTANTS.find(({ name }) => name === mutant) : mutant;
  await ensureBuilds(ALL_BUILDS);
  copyProject(repository, dir);
  writeFileSync(join(dir, bug.file), mutate(readFileSync(join(dir, bug.file), 'utf8'), bug));
  const [program, ...args] = BUILDS[sideOf(bug)].command();
  await execa(program, args, { cwd: dir });
  const options = [`--grep=${tests.join('|')}`, '--retries=0', '--workers=1', '--max-failures=1'];
  // The suite's own set-up would install packages in the copy, and so give it a second Playwright.
  return runForReport(dir, options, { E2E_IS_SET_UP: '1', E2E_KEEP: '0' });
}
