/* Has Stryker's instrumenter generate the app's mutants, and draws a sample of them. */

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Instrumenter, type InstrumentResult } from '@stryker-mutator/instrumenter';
import { root } from '../../../setup/shell.mjs';
import type { Sources } from '../sandbox.ts';

export interface Mutant {
  file: string;
  /** Stryker's name for the kind of change. */
  kind: string;
  /** Offsets in the file's text. */
  start: number;
  end: number;
  firstLine: number;
  lastLine: number;
  original: string;
  replacement: string;
}

const APP_FOLDERS = ['frontend/src', 'backend/src', 'contract/src'];
const NOT_THE_APP = /\.test\.ts$|\.d\.ts$|\/testing\//;
/** Their replacement can bind more loosely than what it replaces, as when `!(a && b)` becomes `a && b`. */
const NEEDS_BRACKETS = ['LogicalOperator', 'BooleanLiteral', 'MethodExpression'];

/** The app's source files, or those whose path starts with one of `paths`. */
export function appSources(paths: string[] = []): Sources {
  const files = APP_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`),
  ).filter((file) => /\.tsx?$/.test(file) && !NOT_THE_APP.test(file));
  const unknown = paths.find((path) => !files.some((file) => file.startsWith(path)));
  if (unknown !== undefined)
    throw new Error(`"${unknown}" has no source of the app. Give a path as in frontend/src/scan.`);
  const chosen = files.filter((file) => paths.length === 0 || paths.some((path) => file.startsWith(path)));
  return new Map(chosen.map((file) => [file, readFileSync(join(root, file), 'utf8')]));
}

export async function generateMutants(sources: Sources): Promise<Mutant[]> {
  return mutantsOf(await instrument(sources), sources);
}

/** Each mutant has the same chance. A change to one file leaves the order of the other files' mutants as it is. */
export function draw(mutants: Mutant[], size: number, seed: string): Mutant[] {
  const lotOf = (mutant: Mutant): string =>
    createHash('sha256')
      .update(`${seed} ${keyOf(mutant)}`)
      .digest('hex');
  const lots = mutants.map((mutant) => ({ mutant, lot: lotOf(mutant) }));
  return lots
    .toSorted((a, b) => (a.lot < b.lot ? -1 : 1))
    .slice(0, size)
    .map(({ mutant }) => mutant);
}

export function overlap(a: Mutant, b: Mutant): boolean {
  return a.file === b.file && a.start < b.end && b.start < a.end;
}

/** The changed files, with all of these mutants in them. No two may overlap. */
export function plant(mutants: Mutant[], sources: Sources): Sources {
  const changed: Sources = new Map();
  for (const { file, kind, start, end, replacement } of mutants.toSorted((a, b) => b.start - a.start)) {
    const text = changed.get(file) ?? sources.get(file) ?? '';
    const code = NEEDS_BRACKETS.includes(kind) ? `(${replacement})` : replacement;
    changed.set(file, text.slice(0, start) + code + text.slice(end));
  }
  return changed;
}

/** The mutants' files with Stryker's probes, which count under an id each time that a mutant's code is reached. */
export async function withProbes(
  mutants: Mutant[],
  sources: Sources,
): Promise<{ probed: Sources; idOf: (mutant: Mutant) => string | undefined }> {
  const files = new Map([...sources].filter(([file]) => mutants.some((mutant) => mutant.file === file)));
  // Probes in the rest of a file would slow its loops for nothing.
  const result = await instrument(files, mutants);
  const ids = new Map(mutantsOf(result, files).map((mutant, index) => [keyOf(mutant), result.mutants[index]?.id]));
  return {
    probed: new Map(result.files.map(({ name, content }) => [name, content])),
    idOf: (mutant) => ids.get(keyOf(mutant)),
  };
}

function keyOf({ file, start, end, replacement }: Mutant): string {
  return `${file} ${start} ${end} ${replacement}`;
}

/** With `only`, it leaves out the lines that have none of those mutants. */
function instrument(sources: Sources, only?: Mutant[]): Promise<InstrumentResult> {
  type Logger = ConstructorParameters<typeof Instrumenter>[0];
  const silent = new Proxy({} as Logger, { get: () => () => false });
  const files = [...sources].map(([name, content]) => {
    const lines = only
      ?.filter(({ file }) => file === name)
      .map(({ firstLine, lastLine }) => ({
        start: { line: firstLine - 1, column: 0 },
        end: { line: lastLine, column: 0 },
      }));
    return { name, content, mutate: lines ?? true };
  });
  return new Instrumenter(silent).instrument(files, { plugins: null, excludedMutations: [], ignorers: [] });
}

function mutantsOf({ mutants }: InstrumentResult, sources: Sources): Mutant[] {
  const lineStarts = new Map(
    [...sources].map(([file, text]) => [file, [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)]]),
  );
  return mutants.map(({ fileName: file, mutatorName: kind, location, replacement }) => {
    // Stryker counts lines and columns from 0.
    const offsetOf = ({ line, column }: typeof location.start): number => (lineStarts.get(file)?.[line] ?? 0) + column;
    const [start, end] = [offsetOf(location.start), offsetOf(location.end)];
    const original = sources.get(file)?.slice(start, end) ?? '';
    const [firstLine, lastLine] = [location.start.line + 1, location.end.line + 1];
    return { file, kind, start, end, firstLine, lastLine, original, replacement };
  });
}
