import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { printTable } from '../scripts/markdown-table.ts';
import { measureBrowser } from './app/browser.ts';
import { measureFirstLoad } from './app/first-load.ts';
import { measureImport } from './app/import.ts';
import { measureServer, type Server, startServer } from './app/server.ts';

/* Measures the built app at two sizes of catalogue, in one run, so that their ratio means something. */

const SIZES = [10_000, 100_000];
/** The first load is measured with a small catalogue, so that it is not mostly the time of the first copy. */
const FIRST_LOAD_SIZE = 100;

type Figures = Record<string, number>;

const only = process.argv.map((argument) => /^--(import|lookups|start)-only$/.exec(argument)?.[1]).find(Boolean);
const runs = (part: string): boolean => !only || only === part;
const scratch = mkdtempSync(join(tmpdir(), 'ainventory-bench-'));

function say(size: number, step: string): void {
  console.error(`${size.toLocaleString('en')} items: ${step}`);
}

async function withServer(size: number, work: (server: Server) => Promise<Figures>): Promise<Figures> {
  say(size, 'making the database');
  const server = await startServer(join(scratch, `server-${size}`), size);
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}

async function measure(size: number): Promise<Figures> {
  const dir = mkdtempSync(join(scratch, 'size-'));
  if (runs('import')) say(size, 'measuring import and export');
  const ofFiles = runs('import') ? await measureImport(dir, size) : {};
  if (!runs('lookups')) return ofFiles;
  return withServer(size, async (server) => {
    say(size, 'measuring the server');
    const onServer = await measureServer(server, size);
    say(size, 'measuring the browser');
    const inBrowser = await measureBrowser(join(dir, 'browser'), server, size);
    return { ...onServer, 'Peak memory of the backend (MB)': server.megabytes(), ...inBrowser, ...ofFiles };
  });
}

function printFigures(head: string[], rows: [string, ...number[]][]): void {
  if (rows.length === 0) return;
  const cells = rows.map(([name, ...values]) => [name, ...values.map((value) => value.toFixed(value < 10 ? 1 : 0))]);
  printTable(head, cells);
}

try {
  const firstLoad = runs('start') ? await withServer(FIRST_LOAD_SIZE, measureFirstLoad) : {};
  const results: Figures[] = [];
  for (const size of SIZES) results.push(await measure(size));
  const [small = {}, large = {}] = results;

  console.log(`\n${cpus().length} cores (${cpus()[0]?.model}), Node ${process.versions.node}`);
  printFigures(['Measure', `${FIRST_LOAD_SIZE} items`], Object.entries(firstLoad));
  printFigures(
    ['Measure', ...SIZES.map((size) => `${size.toLocaleString('en')} items`), 'Ratio'],
    Object.entries(small).map(([name, value]) => {
      const other = large[name] ?? Number.NaN;
      return [name, value, other, other / value];
    }),
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
