/* Plants one of the listed bugs at a time in a copy of the app, and checks that an assertion of its workflow fails. */

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILDS } from '../../../setup/builds.mjs';
import { root, tool } from '../../../setup/shell.mjs';
import { MUTANTS } from '../../mutants/index.ts';
import type { Failure } from '../../report.ts';
import { RESULTS, Sandbox } from '../sandbox.ts';
import { choose, type Mutant, markerOf, mutate, sideOf } from './mutant.ts';
import { judge, type Verdict } from './verdict.ts';

const TYPESCRIPT_PROJECT = { frontend: 'frontend', backend: '.' };
const SHOWN_LINES = 16;

/** Prints a verdict for each chosen mutant, and returns whether all were caught. */
export async function tryPlanted(wishes: string[], stop: AbortSignal): Promise<boolean> {
  const mutants = choose(MUTANTS, wishes);
  // One that no longer applies is named now, not minutes into the run.
  for (const mutant of mutants) mutate(readFileSync(join(root, mutant.file), 'utf8'), mutant);

  const sandbox = new Sandbox(stop);
  const verdicts = new Map<Mutant, Verdict>();
  for (const workflow of new Set(mutants.map((mutant) => mutant.workflow))) {
    console.log(`\n${workflow}: first with no mutant`);
    const failure = await firstFailure(sandbox, workflow);
    if (failure) show(workflow, { kind: 'fails with no mutant', failure });
    for (const mutant of mutants.filter((mutant) => mutant.workflow === workflow)) {
      const verdict: Verdict = failure ? { kind: 'fails with no mutant' } : await tryOne(sandbox, mutant);
      if (!failure) show(mutant.name, verdict);
      verdicts.set(mutant, verdict);
    }
  }
  return summarise(verdicts);
}

async function firstFailure(sandbox: Sandbox, workflow: string, ...filter: string[]): Promise<Failure | undefined> {
  const { failures } = await sandbox.runSuite([`--project=${workflow}`, '--max-failures=1', ...filter]);
  return failures[0];
}

function tryOne(sandbox: Sandbox, mutant: Mutant): Promise<Verdict> {
  const { file, workflow, tag } = mutant;
  const source = `${mutate(sandbox.read(file), mutant)}\nconsole.info(${JSON.stringify(markerOf(mutant))});\n`;
  return sandbox.withoutBuilds([sideOf(mutant)], async () => {
    const message = await sandbox.withSources(new Map([[file, source]]), () => build(sandbox, mutant));
    if (message) return { kind: 'not built', failure: { where: file, message } };
    const failure = tag
      ? ((await firstFailure(sandbox, workflow, `--grep=${tag}`)) ??
        (await firstFailure(sandbox, workflow, `--grep-invert=${tag}`)))
      : await firstFailure(sandbox, workflow);
    return judge(failure, hasMarker(join(sandbox.dir, RESULTS), '.log', mutant));
  });
}

/** Returns what went wrong, if anything did. */
async function build(sandbox: Sandbox, mutant: Mutant): Promise<string | undefined> {
  const side = sideOf(mutant);
  const { command, output } = BUILDS[side];
  const problem =
    (await sandbox.run(tool('typescript', 'tsc', '--noEmit', '-p', TYPESCRIPT_PROJECT[side]))) ??
    (await sandbox.run(command()));
  if (problem) return problem;
  return hasMarker(join(sandbox.dir, output), '.js', mutant) ? undefined : 'The file is not part of the build.';
}

function hasMarker(folder: string, extension: string, mutant: Mutant): boolean {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names.some((name) => name.endsWith(extension) && readFileSync(join(folder, name)).includes(markerOf(mutant)));
}

function show(name: string, { kind, failure }: Verdict): void {
  console.log(`  ${name}: ${kind === 'caught' ? 'caught by' : kind.toUpperCase()} ${failure?.where ?? ''}`.trimEnd());
  if (failure && kind !== 'caught')
    console.log(failure.message.split('\n').slice(0, SHOWN_LINES).join('\n').replace(/^/gm, '      '));
}

function summarise(verdicts: Map<Mutant, Verdict>): boolean {
  const missed = [...verdicts].filter(([, { kind }]) => kind !== 'caught');
  console.log();
  for (const kind of new Set(missed.map(([, verdict]) => verdict.kind))) {
    const names = missed.filter(([, verdict]) => verdict.kind === kind).map(([{ name }]) => name);
    console.log(`${kind.toUpperCase()} (${names.length}): ${names.join(', ')}`);
  }
  const seconds = process.uptime().toFixed(0);
  console.log(`Caught by an assertion: ${verdicts.size - missed.length} of ${verdicts.size}, in ${seconds} s.`);
  return missed.length === 0;
}
