/* Draws a sample of generated mutants, and reports which of them the browser tests and the unit tests catch. */

import { oneLine, shorten } from '../../../../kit/common/index.ts';
import { printTable } from '../../../markdown-table.ts';
import { browserSuite, measureCoverage } from './browser-suite.ts';
import { appSources, draw, generateMutants, type Mutant } from './draw.ts';
import { hunt, type Suite } from './hunt.ts';
import { SandboxPool } from './sandbox-pool.ts';
import { unitSuite } from './unit-suite.ts';

export interface SampleRequest {
  size: number;
  seed: string;
  /** The files and folders to draw from. With none, it is the whole app. */
  paths: string[];
}

interface Result {
  caught: Map<Mutant, string>;
  suite: Suite;
}

const [SHOWN_CODE, SHOWN_CAUSE] = [60, 200];

export async function trySample({ size, seed, paths }: SampleRequest, stop: AbortSignal): Promise<void> {
  const sources = appSources(paths);
  const all = await generateMutants(sources);
  const sample = draw(all, size, seed);
  console.log(`The seed "${seed}" draws ${sample.length} of ${all.length} mutants.`);

  const huntWith = async (suite: Suite): Promise<Result> => ({ suite, caught: await hunt(sample, suite, showCatch) });
  const pool = new SandboxPool(stop);
  try {
    console.log('\nThe browser tests');
    const browser = await huntWith(browserSuite(await measureCoverage(), sources, pool));
    console.log('\nThe unit tests');
    const unit = await huntWith(await unitSuite(sample, sources, pool));
    summarise(sample, browser, unit);
  } finally {
    await pool.close();
  }
}

function showCatch(mutant: Mutant, test: string): void {
  console.log(`  ${describe(mutant)}\n    caught by ${shorten(oneLine(test), SHOWN_CAUSE)}`);
}

function describe({ file, firstLine, original, replacement }: Mutant): string {
  const [from, to] = [original, replacement].map((code) => shorten(oneLine(code), SHOWN_CODE));
  return `${file}:${firstLine}  ${from}  →  ${to}`;
}

function summarise(sample: Mutant[], browser: Result, unit: Result): void {
  const isCaught = (mutant: Mutant): boolean => browser.caught.has(mutant) || unit.caught.has(mutant);
  console.log('\nSurvivors');
  for (const mutant of sample.filter((one) => !isCaught(one)).toSorted((a, b) => a.file.localeCompare(b.file))) {
    const isReached = [browser, unit].some(({ suite }) => suite.testsOf(mutant).length > 0);
    console.log(`  ${describe(mutant)}${isReached ? '' : '  (no test reaches it)'}`);
  }

  const rowOf = (title: string, mutants: Mutant[]): (string | number)[] => [
    title,
    mutants.length,
    ...[browser, unit].map(({ caught }) => mutants.filter((mutant) => caught.has(mutant)).length),
    mutants.filter(isCaught).length,
  ];
  const partOf = ({ file }: Mutant): string => file.split('/')[0] ?? '';
  const parts = [...new Set(sample.map(partOf))].toSorted();
  const rows = parts.map((part) =>
    rowOf(
      part,
      sample.filter((mutant) => partOf(mutant) === part),
    ),
  );
  printTable(
    ['Part', 'Mutants', 'Caught by browser tests', 'By unit tests', 'By either'],
    [...rows, rowOf('All', sample)],
  );
  console.log(`\nThis took ${(process.uptime() / 60).toFixed(0)} minutes.`);
}
