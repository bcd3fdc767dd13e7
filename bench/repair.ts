import { resolve } from 'node:path';
import { compare, type Weights } from '../kit/flow/match/likeness.ts';
import { match } from '../kit/flow/match/match.ts';
import { profileOf } from '../kit/flow/match/profile.ts';
import { fingerprintOf } from './repair/adapter.ts';
import { type Example, exampleOf, fit } from './repair/fit.ts';
import { similo } from './repair/similo.ts';
import { readSites, type Site } from './repair/sites.ts';

const MEASURES = ['best', 'similo', 'applied', 'wrong', 'offered', 'offered-wrong', 'applied-when-removed'] as const;

type Outcome = Record<(typeof MEASURES)[number], boolean>;

/** Whether they are one element, or one holds the other. */
function inLine(a: string, b: string): boolean {
  return `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);
}

function examplesOf({ cases, after }: Site): Example[] {
  const candidates = after.map(fingerprintOf).map(profileOf);
  return cases.map(({ before, answer }) => {
    const old = profileOf(fingerprintOf(before));
    const likenesses = candidates.map((candidate) => compare(old, candidate));
    return exampleOf(likenesses, answer);
  });
}

function outcomesOf({ cases, after }: Site, weights: Weights): Outcome[] {
  const candidates = after.map(fingerprintOf);
  const xpaths = after.map(({ xpath }) => xpath);
  return cases.map(({ before, answer }) => {
    const old = fingerprintOf(before);
    const { best, declined, doubt } = match(old, candidates, weights);
    const rest = candidates.filter((_, index) => !inLine(xpaths[index] ?? '', xpaths[answer] ?? ''));
    const whenRemoved = match(old, rest, weights);
    const [applied, offered] = [!declined && !doubt, doubt !== undefined];
    return {
      best: best === answer,
      similo: similo(before, after) === answer,
      applied,
      wrong: applied && best !== answer,
      offered,
      'offered-wrong': offered && best !== answer,
      'applied-when-removed': !whenRemoved.declined && !whenRemoved.doubt,
    };
  });
}

function counts(outcomes: Outcome[]): string {
  const each = MEASURES.map((measure) => `${measure} ${outcomes.filter((outcome) => outcome[measure]).length}`);
  return `${each.join(', ')}, of ${outcomes.length}`;
}

/** Scores each site with weights that were fitted to the other sites alone. */
function run(folder: string): void {
  const sites = readSites(folder).filter(({ cases }) => cases.length > 0);
  if (sites.length < 2) throw new Error(`${folder} has one site. Leaving one out takes two or more.`);
  const examples = sites.map(examplesOf);
  const all = sites.flatMap((site, index) => {
    const outcomes = outcomesOf(site, fit(examples.toSpliced(index, 1).flat()));
    console.log(`${site.name}: ${counts(outcomes)}`);
    return outcomes;
  });
  console.log(`Weights fitted to all sites: ${JSON.stringify(fit(examples.flat()))}`);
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
