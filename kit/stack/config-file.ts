import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { messageOf, shortPath } from '../common/index.ts';
import { defineConfig, type SoundstageConfig, workflowsOf } from './config.ts';
import type { SelectedWorkflow } from './life-cycle/hooks.ts';

const EXTENSIONS = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'];

export interface ConfigOptions {
  /** The path of the Soundstage config. Default: the nearest one in or above the working folder. */
  config?: string;
}

export interface LoadedConfig {
  /** The folder that the config's paths start from. */
  root: string;
  config: SoundstageConfig;
  file: string;
}

export function configIn(folder: string, tool: 'soundstage' | 'playwright'): string | undefined {
  return EXTENSIONS.map((extension) => join(folder, `${tool}.config.${extension}`)).find(existsSync);
}

export function configAbove(folder: string, tool: 'soundstage' | 'playwright'): string | undefined {
  return configIn(folder, tool) ?? (dirname(folder) === folder ? undefined : configAbove(dirname(folder), tool));
}

export function findConfig({ config }: ConfigOptions): string | undefined {
  if (config === undefined) return configAbove(process.cwd(), 'soundstage');
  if (!existsSync(config)) throw new Error(`Cannot read the config ${config}: it does not exist.`);
  return resolve(config);
}

/** The project's root. As in a test run, that is the folder of the Playwright config, if there is one. */
export function rootOf(configPath: string | undefined): string {
  const folder = configPath ? dirname(configPath) : process.cwd();
  const playwright = configAbove(folder, 'playwright');
  return playwright ? dirname(playwright) : folder;
}

/** Makes a folder in `.soundstage/` that git ignores. It is not in Playwright's output folder, which each run empties. */
export function gitIgnoredFolder(root: string, name: string): string {
  const folder = join(root, '.soundstage', name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, '.gitignore'), '*\n');
  return folder;
}

export async function loadSoundstageConfig(path: string | undefined): Promise<LoadedConfig> {
  if (!path)
    throw new Error(
      'There is no soundstage.config.ts in this folder or above. Run "npx soundstage init", or give --config.',
    );
  return loadConfig(path, (config: SoundstageConfig) => {
    if (typeof config?.composeFile !== 'string' && !config?.workflows)
      throw new Error('its default export must be defineConfig({ … }).');
    return { root: rootOf(path), config: defineConfig(config), file: path };
  });
}

/** Evaluates a config file, and returns what `read` makes of its default export. */
export async function loadConfig<Config, Result>(path: string, read: (config: Config) => Result): Promise<Result> {
  const { createJiti } = await import('jiti');
  const jiti = createJiti(path, { fsCache: false, tsconfigPaths: true });
  try {
    return read(await jiti.import<Config>(path, { default: true }));
  } catch (error) {
    throw new Error(`Cannot load ${shortPath(path)}: ${messageOf(error)}`);
  }
}

/** The workflow with this name. The name may be left out if the config has only one. */
export function pickWorkflow(config: SoundstageConfig, name: string | undefined): SelectedWorkflow {
  const workflows = workflowsOf(config);
  const workflow =
    name === undefined && workflows.length === 1 ? workflows[0] : workflows.find((one) => one.name === name);
  if (workflow) return { config, workflow };
  const problem = name === undefined ? 'Name a workflow' : `There is no workflow "${name}"`;
  throw new Error(`${problem}. The config has ${workflows.map((one) => one.name).join(', ')}.`);
}
