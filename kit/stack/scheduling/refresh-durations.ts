import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { groupBy, isFolder, parseJson, plural, shortPath, whyPlaywrightIsTooOld } from '../../common/index.ts';
import { findConfig, rootOf } from '../config-file.ts';
import { DURATIONS_FILE, type Durations, formatDurations, meanOf, NO_DURATIONS } from './durations.ts';
import { durationsOnDisk } from './find-durations.ts';
import { MEASUREMENT_NAME, type MeasuredTest, type Measurement } from './measurement.ts';

const amount = z.number().min(0).max(86_400);
const count = amount.int().min(1);
const whole = z.number().int().min(0);

const measurementSchema = z.object({
  version: z.literal(1),
  cores: amount.positive(),
  workers: count,
  shard: z.object({ current: count, total: count }),
  testsOfAllShards: whole,
  tests: z.array(
    z.object({
      project: z.string(),
      file: z.string(),
      position: amount.int(),
      index: whole,
      seconds: amount.optional(),
    }),
  ),
  startUps: z.array(z.object({ workflow: z.string(), seconds: amount, stacks: count.optional() })),
}) satisfies z.ZodType<Measurement>;

/**
 * Puts the times of one run into the record, and says what it has done. `paths` hold that run's measurements, and
 * `config` is the Playwright config.
 */
export function refreshDurations(paths: string[], options: { config?: string }): string {
  const config = findConfig(options);
  const root = options.config && config ? (isFolder(config) ? config : dirname(config)) : rootOf(config);
  const searched = paths.length > 0 ? paths : [process.env.E2E_DURATIONS_DIR || join(root, 'test-results/stacks')];
  const measurements = [...new Set(searched.flatMap(measurementsIn))].map(readMeasurement);
  if (measurements.length === 0) {
    const tooOld = whyPlaywrightIsTooOld('Balancing shards', 'preprocess');
    if (tooOld) return tooOld;
    throw new Error(
      `No run has left its durations in ${searched.map((path) => shortPath(path) || '.').join(' or ')}. ` +
        "Run the suite first, or name Playwright's output folder.",
    );
  }
  checkShards(measurements);
  const path = join(root, DURATIONS_FILE);
  const found = durationsOnDisk(root);
  if (found === 'of a later version')
    throw new Error(`${shortPath(path)} is from a later Soundstage. Upgrade Soundstage, or delete the file.`);
  const timed = measurements.flatMap(({ tests }) => tests).filter(({ seconds }) => seconds !== undefined);
  if (timed.length === 0) throw new Error('No test of that run has passed, so there is nothing to record.');
  const before = typeof found === 'string' ? NO_DURATIONS : found;
  writeFileSync(path, formatDurations(withMeasurements(before, measurements, (file) => existsSync(join(root, file)))));
  return `Recorded the times of ${plural(timed.length, 'test')} in ${shortPath(path)}. Shards use it once it is committed.`;
}

function measurementsIn(path: string): string[] {
  if (!isFolder(path)) return existsSync(path) ? [path] : [];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => MEASUREMENT_NAME.test(basename(name))).map((name) => join(path, name));
}

function readMeasurement(path: string): Measurement {
  const { data } = measurementSchema.safeParse(parseJson(readFileSync(path, 'utf8')));
  if (data) return data;
  throw new Error(`${shortPath(path)} does not hold the durations of a run of this Soundstage. Run the suite again.`);
}

/** Throws unless these are all shards of one run, and each test was in exactly one of them. */
function checkShards(measurements: Measurement[]): void {
  const [{ shard, testsOfAllShards }] = measurements as [Measurement];
  const { total } = shard;
  const given = new Set(measurements.map((one) => one.shard.current));
  if (given.size < measurements.length || measurements.some((one) => one.shard.total !== total))
    throw new Error('These durations come from more than one run. Name only those of one.');
  const missing = Array.from({ length: total }, (_, index) => index + 1).filter((number) => !given.has(number));
  if (missing.length > 0)
    throw new Error(
      `The durations of shard ${missing.join(', ')} of ${total} are missing. Give those of all shards. ` +
        "A run empties Playwright's output folder, so shards on one machine need E2E_DURATIONS_DIR.",
    );
  const indexes = measurements.flatMap(({ tests }) => tests.map(({ index }) => index));
  const covered = new Set(indexes).size;
  const sawTheSameTests = measurements.every((one) => one.testsOfAllShards === testsOfAllShards);
  if (sawTheSameTests && covered === testsOfAllShards && covered === indexes.length) return;
  const result = sawTheSameTests
    ? `${plural(testsOfAllShards - covered, 'test')} ran in no shard, and ${indexes.length - covered} in several`
    : 'they found different numbers of tests';
  throw new Error(
    `The shards have split the suite differently: ${result}. ` +
      `Give all of them the same specs, filters and ${DURATIONS_FILE}, and run them again.`,
  );
}

/** A measured file gets new times. Any other keeps its own for as long as it exists. */
function withMeasurements(before: Durations, runs: Measurement[], exists: (file: string) => boolean): Durations {
  const tests = runs.flatMap((run) => run.tests);
  const projects = new Map([...before.projects].map(([project, files]) => [project, new Map(files)]));
  for (const [project, ofProject] of groupBy(tests, (test) => test.project)) {
    const files = projects.get(project) ?? new Map<string, number[]>();
    projects.set(project, files);
    for (const [file, ofFile] of groupBy(ofProject, (test) => test.file)) {
      const times = timesOfFile(ofFile, files.get(file));
      if (times) files.set(file, times);
    }
  }
  for (const [project, files] of projects) {
    for (const file of files.keys()) if (!exists(file)) files.delete(file);
    if (files.size === 0) projects.delete(project);
  }
  const workflows = new Map(before.workflows);
  const startUps = runs.flatMap((run) => run.startUps);
  for (const [workflow, starts] of groupBy(startUps, (start) => start.workflow))
    workflows.set(workflow, { startUp: medianOf(starts.map(({ seconds }) => seconds)), stacks: starts[0]?.stacks });
  const [cores, workers] = [medianOf(runs.map((run) => run.cores)), medianOf(runs.map((run) => run.workers))];
  return { cores, workers, workflows, projects };
}

/** A test without a time keeps its old one, or else gets the file's mean. */
function timesOfFile(tests: MeasuredTest[], old: number[] | undefined): number[] | undefined {
  const secondsOf = (some: MeasuredTest[] = []): number[] => some.flatMap(({ seconds }) => seconds ?? []);
  if (secondsOf(tests).length === 0) return undefined;
  const byPosition = groupBy(tests, ({ position }) => position);
  const length = Math.max(...byPosition.keys()) + 1;
  return Array.from({ length }, (_, position) => {
    const measured = secondsOf(byPosition.get(position));
    if (measured.length > 0) return medianOf(measured);
    return (old?.length === length ? old[position] : undefined) ?? meanOf(secondsOf(tests));
  });
}

function medianOf(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)] ?? 0;
}
