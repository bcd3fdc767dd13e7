import { cpus, homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { keptRuns } from '../kit/stack/runs/kept-runs.ts';
import { printTable } from '../scripts/markdown-table.ts';
import { mustRun, root, throwIfInterrupted } from '../scripts/setup/shell.mjs';
import { PLAYWRIGHT } from './e2e/measure-run.ts';
import { RELEASED } from './e2e/released.ts';
import { type Row, rowsOf } from './e2e/rows.ts';

/* Measures the suite and its yardsticks one after the other, on the runtime that E2E_RUNTIME leads to. */

/** It takes several times as long as the suite. */
const ONLY_WHEN_NAMED = 'fresh';

function fail(error: unknown): void {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      grep: { type: 'string', default: '.' },
      released: { type: 'string', default: join(homedir(), '.cache/ainventory', RELEASED) },
    },
  });
  const { measures, profile } = rowsOf({ grep: values.grep, released: resolve(values.released) });
  const unknown = positionals.find((name) => !measures.has(name));
  if (unknown) throw new Error(`There is no measure "${unknown}". Name any of ${[...measures.keys()].join(', ')}.`);

  if (keptRuns(resolve(root)).length > 0)
    throw new Error('A stack is up, which would spare the runs its start. Remove it with: npx soundstage down');
  // Playwright compiles the specs once, which no measured run should pay for.
  await mustRun([...PLAYWRIGHT, '--list', '--reporter=list'], 'The specs cannot be loaded.', { quiet: true });
  const rows: Row[] = [];
  for (const [name, measure] of measures) {
    if (positionals.length > 0 ? !positionals.includes(name) : name === ONLY_WHEN_NAMED) continue;
    try {
      rows.push(...(await measure()));
    } catch (error) {
      throwIfInterrupted();
      // The other measures have taken minutes, and are still worth printing.
      fail(error);
      rows.push([name, 'failed', '']);
    }
  }

  console.log(`\n${cpus().length} cores (${cpus()[0]?.model}), Node ${process.versions.node}`);
  printTable(['Measure', `On ${process.env.E2E_RUNTIME}`, 'Target'], rows);
  const cpu = profile();
  const total = cpu.reduce((sum, [, seconds]) => sum + seconds, 0);
  const shares = cpu.map(([kind, seconds]) => [kind, seconds.toFixed(1), `${((100 * seconds) / total).toFixed(0)}%`]);
  if (shares.length > 0) printTable(["CPU in the suite's run", 'Seconds', 'Share'], shares);
}

await main().catch(fail);
