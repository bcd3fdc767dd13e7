import { resolve } from 'node:path';
import type { FullConfig, PlaywrightTestConfig, Project } from '@playwright/test';
import type { SelectedWorkflow } from '../life-cycle/hooks.ts';
import { ALL_SPECS, type Patterns } from '../playwright/file-filter.ts';
import { describeStack } from '../supervisor/describe-run.ts';
import type { StackDescription } from '../supervisor/protocol.ts';
import type { ReuseSettings } from './settings.ts';

const REPORT_VARIABLE = /^PLAYWRIGHT_\w+_(OUTPUT_(FILE|DIR|NAME)|REPORT)$/;

/** A glob, or a regular expression in a form that JSON can carry. */
export type Pattern = string | { source: string; flags: string };

/** The stack that a worker or a command wants, by the config that it has just loaded. */
export interface StackUse extends ReuseSettings {
  description: StackDescription;
  /** The config files that give the workflow this seed hook. */
  configs: string[];
  /** A moment before those were loaded. */
  loadedAt: number;
  /** Whether a command asks that has had the stack for a while. What its config read as it loaded may be old. */
  isRecheck?: boolean;
  /** Where each Playwright project has its specs. */
  specs: { dir: string; match: Pattern[]; ignore: Pattern[] }[];
  /** The files and folders that results are written to. */
  outputs: string[];
}

export function stackUseOf(
  selected: SelectedWorkflow,
  root: string,
  configs: string[],
  playwright: PlaywrightTestConfig | FullConfig,
): StackUse {
  const shared = playwright as PlaywrightTestConfig;
  const projects: Project[] = shared.projects ?? [{}];
  const reporters = Array.isArray(shared.reporter) ? shared.reporter : [];
  const outputs = [
    ...projects.map(({ outputDir = shared.outputDir }) => outputDir),
    ...reporters.flatMap(([, options]) => valuesOf(options ?? {}, /^(output|results)/)),
    ...valuesOf(process.env, REPORT_VARIABLE),
  ];
  return {
    ...selected.config.reuse,
    description: describeStack(selected, root),
    configs,
    loadedAt: performance.timeOrigin,
    specs: projects.map((project) => ({
      dir: resolve(root, project.testDir ?? shared.testDir ?? '.'),
      match: asPatterns(project.testMatch ?? shared.testMatch ?? ALL_SPECS),
      ignore: asPatterns(project.testIgnore ?? shared.testIgnore ?? []),
    })),
    outputs: outputs.flatMap((path) => (typeof path === 'string' && path ? resolve(root, path) : [])),
  };
}

function valuesOf(record: object, key: RegExp): unknown[] {
  return Object.entries(record).flatMap(([name, value]) => (key.test(name) ? value : []));
}

/** A `FileFilter` is left out, since it only divides a project's specs among the workflows. */
function asPatterns(patterns: Patterns): Pattern[] {
  return [patterns].flat().flatMap((one): Pattern[] => {
    if (typeof one === 'string') return [one];
    return one.constructor === RegExp ? [{ source: one.source, flags: one.flags }] : [];
  });
}
