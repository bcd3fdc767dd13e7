import { resolve } from 'node:path';
import { match } from '../kit/flow/match/match.ts';
import { fingerprintOf } from './repair/adapter.ts';
import { readSites, type Site } from './repair/sites.ts';

interface Outcome {
  best: boolean;
  applied: boolean;
  declinedWhenRemoved: boolean;
}

/** Whether they are one element, or one holds the other. */
function inLine(a: string, b: string): boolean {
  return `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);
}

function outcomesOf({ cases, after }: Site): Outcome[] {
  const candidates = after.map(fingerprintOf);
  const xpaths = after.map(({ xpath }) => xpath);
  return cases.map(({ before, answer }) => {
    const old = fingerprintOf(before);
    const found = match(old, candidates);
    const rest = candidates.filter((_, index) => !inLine(xpaths[index] ?? '', xpaths[answer] ?? ''));
    return {
      best: found.best === answer,
      applied: !found.declined,
      declinedWhenRemoved: match(old, rest).declined !== undefined,
    };
  });
}

function counts(outcomes: Outcome[]): string {
  const count = (test: (outcome: Outcome) => boolean): number => outcomes.filter(test).length;
  return [
    `best ${count(({ best }) => best)}`,
    `applied ${count(({ applied }) => applied)}`,
    `wrong ${count(({ applied, best }) => applied && !best)}`,
    `declined-when-removed ${count(({ declinedWhenRemoved }) => declinedWhenRemoved)}`,
    `of ${outcomes.length}`,
  ].join(', ');
}

function run(folder: string): void {
  const all = readSites(folder).flatMap((site) => {
    const outcomes = outcomesOf(site);
    console.log(`${site.name}: ${counts(outcomes)}`);
    return outcomes;
  });
  console.log(counts(all));
}

try {
  const [folder, ...extra] = process.argv.slice(2);
  if (!folder || extra.length > 0) throw new Error('Usage: npm run bench:repair -- DIR');
  run(resolve(process.env.INIT_CWD ?? '.', folder));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
