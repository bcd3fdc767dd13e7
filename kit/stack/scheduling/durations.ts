/*
 * The record of how long tests take. It knows a test by its file and its position there. A title could differ between
 * two shards' machines, as by a path or a version in it, and the two would then split the suite differently.
 */

import { parseJson } from '../../common/index.ts';
import { type Capacity, sumOf } from './stack-counts.ts';

export const DURATIONS_FILE = 'soundstage.durations.json';
const VERSION = 1;

export interface RecordedWorkflow {
  startUp: number;
  /** The number of its stacks, if that was set and did not follow the cores. */
  stacks?: number;
}

/** The times are in seconds. The capacity is that of the machine that was measured. */
export interface Durations extends Capacity {
  workflows: Map<string, RecordedWorkflow>;
  /** The time of each test in the order of its file, by project and file. */
  projects: Map<string, Map<string, number[]>>;
}

/** Without a record, all tests count the same, and the machine is taken for a usual CI runner. */
export const NO_DURATIONS: Durations = { cores: 4, workers: 6, workflows: new Map(), projects: new Map() };
const UNKNOWN = { test: 3, startUp: 10 };
const SHORTEST_TEST = 0.05;
const LARGEST_NUMBER = 86_400;

export const meanOf = (numbers: number[]): number => sumOf(numbers) / numbers.length;

export function startUpOf(workflow: string, { workflows }: Durations): number {
  return workflows.get(workflow)?.startUp ?? UNKNOWN.startUp;
}

/**
 * Returns the function that gives the times of a file's `count` tests. If the record has another count, because of an
 * edit or a filter, each gets the file's mean. In a new file each gets the suite's mean.
 */
export function timesIn({ projects }: Durations): (project: string, file: string, count: number) => number[] {
  const all = [...projects.values()].flatMap((files) => [...files.values()].flat());
  const usual = all.length > 0 ? meanOf(all) : UNKNOWN.test;
  return (project, file, count) => {
    const recorded = projects.get(project)?.get(file) ?? [usual];
    const times = recorded.length === count ? recorded : Array<number>(count).fill(meanOf(recorded));
    return times.map((seconds) => Math.max(seconds, SHORTEST_TEST));
  };
}

/** Reads the text of a record, or says why it cannot. */
export function parseDurations(text: string): Durations | 'damaged' | 'of a later version' {
  const { version, cores, workers, ...stored } = Object(parseJson(text.trim()));
  if (typeof version === 'number' && version > VERSION) return 'of a later version';
  const workflows = mapOf(stored.workflows, (one) => {
    const { startUp, stacks } = Object(one);
    return isAmount(startUp) && (stacks === undefined || isCount(stacks)) ? { startUp, stacks } : undefined;
  });
  const projects = mapOf(stored.projects, (files) =>
    mapOf(files, (times) => (Array.isArray(times) && times.length > 0 && times.every(isAmount) ? times : undefined)),
  );
  const isWhole = version === VERSION && isAmount(cores) && cores >= 0.001 && isCount(workers);
  return isWhole && workflows && projects ? { cores, workers, workflows, projects } : 'damaged';
}

/** The text has one line for each workflow and each file, in alphabetical order. */
export function formatDurations({ cores, workers, workflows, projects }: Durations): string {
  const rounded = (seconds: number): number => Math.round(seconds * 10) / 10;
  const block = <Value>(map: Map<string, Value>, indent: string, format: (value: Value) => string): string => {
    const lines = [...map].map(([key, value]) => `\n${indent}  ${JSON.stringify(key)}: ${format(value)}`);
    return `{${lines.sort().join(',')}\n${indent}}`;
  };
  const workflowText = ({ startUp, stacks }: RecordedWorkflow): string =>
    `{ "startUp": ${rounded(startUp)}${stacks ? `, "stacks": ${stacks}` : ''} }`;
  const filesText = (files: Map<string, number[]>): string =>
    block(files, '    ', (times) => `[${times.map(rounded).join(', ')}]`);
  return `{
  "version": ${VERSION},
  "cores": ${cores},
  "workers": ${workers},
  "workflows": ${block(workflows, '  ', workflowText)},
  "projects": ${block(projects, '  ', filesText)}
}
`;
}

function isAmount(value: unknown): value is number {
  return typeof value === 'number' && value >= 0 && value <= LARGEST_NUMBER;
}

function isCount(value: unknown): value is number {
  return isAmount(value) && Number.isInteger(value) && value > 0;
}

/** An object's entries as `read` returns them, or undefined if it is no object or `read` refuses one. */
function mapOf<Value>(object: unknown, read: (value: unknown) => Value | undefined): Map<string, Value> | undefined {
  if (typeof object !== 'object' || object === null || Array.isArray(object)) return undefined;
  const entries = Object.entries(object).map(([key, value]) => [key, read(value)] as const);
  return entries.some(([, value]) => value === undefined) ? undefined : (new Map(entries) as Map<string, Value>);
}
