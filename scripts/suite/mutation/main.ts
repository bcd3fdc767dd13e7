/* Plants one bug at a time in a copy of the app, and checks that an assertion of its workflow fails. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { INTERRUPTED, root } from '../../setup/shell.mjs';
import { MUTANTS } from '../mutants/index.ts';
import { choose, type Mutant, mutate } from './mutant.ts';
import { Sandbox } from './sandbox.ts';
import type { Verdict } from './verdict.ts';

const COULD_NOT_RUN = 2;
const SHOWN_LINES = 16;

const stop = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());

try {
  const mutants = choose(MUTANTS, process.argv.slice(2));
  // One that no longer applies is named now, not minutes into the run.
  for (const mutant of mutants) mutate(readFileSync(join(root, mutant.file), 'utf8'), mutant);
  summarise(await tryAll(mutants));
} catch (error) {
  console.error(stop.signal.aborted ? '\nInterrupted.' : (error as Error).message);
  process.exitCode = stop.signal.aborted ? INTERRUPTED : COULD_NOT_RUN;
}

async function tryAll(mutants: Mutant[]): Promise<Map<Mutant, Verdict>> {
  const sandbox = new Sandbox(stop);
  const verdicts = new Map<Mutant, Verdict>();
  for (const workflow of new Set(mutants.map((mutant) => mutant.workflow))) {
    console.log(`\n${workflow}: first with no mutant`);
    const failure = await sandbox.firstFailure(workflow);
    if (failure) show(workflow, { kind: 'fails with no mutant', failure });
    for (const mutant of mutants.filter((mutant) => mutant.workflow === workflow)) {
      const verdict: Verdict = failure ? { kind: 'fails with no mutant' } : await sandbox.try(mutant);
      if (!failure) show(mutant.name, verdict);
      verdicts.set(mutant, verdict);
    }
  }
  return verdicts;
}

function show(name: string, { kind, failure }: Verdict): void {
  console.log(`  ${name}: ${kind === 'caught' ? 'caught by' : kind.toUpperCase()} ${failure?.where ?? ''}`.trimEnd());
  if (failure && kind !== 'caught')
    console.log(failure.message.split('\n').slice(0, SHOWN_LINES).join('\n').replace(/^/gm, '      '));
}

function summarise(verdicts: Map<Mutant, Verdict>): void {
  const missed = [...verdicts].filter(([, { kind }]) => kind !== 'caught');
  console.log();
  for (const kind of new Set(missed.map(([, verdict]) => verdict.kind))) {
    const names = missed.filter(([, verdict]) => verdict.kind === kind).map(([{ name }]) => name);
    console.log(`${kind.toUpperCase()} (${names.length}): ${names.join(', ')}`);
  }
  const seconds = process.uptime().toFixed(0);
  console.log(`Caught by an assertion: ${verdicts.size - missed.length} of ${verdicts.size}, in ${seconds} s.`);
  process.exitCode = Math.min(missed.length, 1);
}
