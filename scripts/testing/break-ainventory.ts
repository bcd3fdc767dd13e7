import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Breakage } from '../../kit/triage/testing/playwright/breakages/breakage.ts';
import { repository } from '../../kit/triage/testing/playwright/recording.ts';
import { runForReport } from '../../kit/triage/testing/playwright/run-playwright.ts';
import { ALL_BUILDS, BUILDS, ensureBuilds } from '../setup/builds.mjs';
import { MUTANTS } from '../suite/mutants/index.ts';
import { copyProject } from '../suite/mutation/copy.ts';
import { mutate, sideOf } from '../suite/mutation/mutant.ts';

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
