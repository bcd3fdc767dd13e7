import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { isRunning } from '../../common/index.ts';
import { describeUrls } from '../addresses.ts';
import { type ConfigOptions, findConfig, rootOf } from '../config-file.ts';
import { describeChoice, type KeptRun, keptRuns } from './kept-runs.ts';
import { inOrder, type LogLine, LogReader } from './log-reader.ts';

const FOLLOW_INTERVAL_MS = 100;

export interface LogOptions extends ConfigOptions {
  follow?: boolean;
  tail?: number;
}

export interface StackLogs {
  services: string[];
  /** Sentences about the other stacks of the workflow, if there are any. */
  notes: string[];
  /** The lines, in the order of their times. With `follow`, they go on until the stack is removed. */
  lines: AsyncIterable<LogLine>;
}

/** Reads the logs of a stack that is up. `names` are its workflow, if several are up, and then the services to read. */
export function readLogs(names: string[], options: LogOptions): StackLogs {
  const { run, services, notes } = chooseLogs(rootOf(findConfig(options)), names);
  return { services, notes, lines: linesOf(run, services, options) };
}

async function* linesOf(run: KeptRun, services: string[], { follow, tail }: LogOptions): AsyncGenerator<LogLine> {
  const readers = services.map((name) => new LogReader(name, join(run.logDir, run.kept.name, `${name}.log`)));
  yield* tail === undefined ? inOrder(readers) : last(tail, inOrder(readers));
  for (let isUp = follow; isUp; ) {
    await pause(FOLLOW_INTERVAL_MS);
    isUp = isRunning(run.supervisor);
    yield* inOrder(readers);
  }
  for (const reader of readers) reader.close();
}

/** The workflow's name may be left out while only one is up. Of several stacks of a workflow, it takes the last used. */
function chooseLogs(root: string, names: string[]): { run: KeptRun; services: string[]; notes: string[] } {
  const all = keptRuns(root);
  if (all.length === 0) throw new Error('No stack of this project is up. Start one with "npx soundstage up".');
  const workflows = [...new Set(all.map(({ kept }) => kept.info.workflow))];
  const named = names[0] === undefined ? [] : keptRuns(root, names[0]);
  const isNamed = named.length > 0;
  const [run, ...others] = isNamed || workflows.length > 1 ? named : all;
  if (!run) throw new Error(`Name one of the workflows that are up: ${workflows.join(', ')}.`);
  const notes = others.flatMap(({ kept }) => [
    `For another: npx soundstage logs ${kept.project}`,
    ...describeUrls(kept.info),
  ]);
  if (others.length > 0) notes.unshift(describeChoice(run, others.length + 1));

  const known = Object.keys(run.kept.info.services);
  const wanted = isNamed ? names.slice(1) : names;
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown) throw new Error(`${run.kept.name} is up, and has no service "${unknown}". It has ${known.join(', ')}.`);
  return { run, notes, services: wanted.length > 0 ? [...new Set(wanted)] : known };
}

function last<T>(count: number, all: Iterable<T>): T[] {
  let kept: T[] = [];
  for (const one of all) if (kept.push(one) > 2 * count) kept = kept.slice(kept.length - count);
  return kept.slice(Math.max(0, kept.length - count));
}
