import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { isRunning } from '../../common/index.ts';
import { describeUrls } from '../../stack/index.ts';
import { say } from '../output.ts';
import { findConfig, type ProjectOptions, rootOf } from '../project.ts';
import { type KeptRun, keptRuns } from './kept-runs.ts';
import { inOrder, type LogLine, LogReader } from './log-lines.ts';

const FOLLOW_INTERVAL_MS = 100;

export interface LogOptions extends ProjectOptions {
  follow?: boolean;
  tail?: number;
}

export async function logs(names: string[], { follow, tail, ...options }: LogOptions): Promise<void> {
  const { run, services } = choose(rootOf(findConfig(options)), names);
  const readers = services.map((name) => new LogReader(name, join(run.logDir, run.kept.name, `${name}.log`)));
  const width = Math.max(...services.map((name) => name.length));
  const show = async (lines: Iterable<LogLine>): Promise<void> => {
    for (const { service, time, text } of lines) {
      if (!process.stdout.write(`${time} ${service.padEnd(width)} | ${text}\n`)) await once(process.stdout, 'drain');
    }
  };
  // As when `head` has read enough.
  process.stdout.once('error', () => process.exit());

  await show(tail === undefined ? inOrder(readers) : last(tail, inOrder(readers)));
  for (let isUp = follow; isUp; await show(inOrder(readers))) {
    await pause(FOLLOW_INTERVAL_MS);
    isUp = isRunning(run.supervisor);
  }
  for (const reader of readers) reader.close();
}

/** The workflow's name may be left out while only one is up. Of several stacks of a workflow, it takes the newest. */
function choose(root: string, names: string[]): { run: KeptRun; services: string[] } {
  const all = keptRuns(root);
  if (all.length === 0) throw new Error('No stack of this project is up. Start one with "npx soundstage up".');
  const workflows = [...new Set(all.map(({ kept }) => kept.info.workflow))];
  const named = names[0] === undefined ? [] : keptRuns(root, names[0]);
  const isNamed = named.length > 0;
  const [run, ...older] = isNamed || workflows.length > 1 ? named : all;
  if (!run) throw new Error(`Name one of the workflows that are up: ${workflows.join(', ')}.`);
  if (older.length > 0) say(`This is the newest of ${older.length + 1} stacks of ${run.kept.info.workflow}.`);
  for (const { kept } of older)
    say([`For an older one: npx soundstage logs ${kept.project}`, ...describeUrls(kept.info)].join('\n'));

  const known = Object.keys(run.kept.info.services);
  const wanted = isNamed ? names.slice(1) : names;
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown) throw new Error(`${run.kept.name} is up, and has no service "${unknown}". It has ${known.join(', ')}.`);
  return { run, services: wanted.length > 0 ? [...new Set(wanted)] : known };
}

function last<T>(count: number, all: Iterable<T>): T[] {
  let kept: T[] = [];
  for (const one of all) if (kept.push(one) > 2 * count) kept = kept.slice(kept.length - count);
  return kept.slice(Math.max(0, kept.length - count));
}
