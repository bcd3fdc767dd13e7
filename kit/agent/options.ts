import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type AppOptions, type LoadedFlow, MAPPING_NAME, readInputs, withAppUnderTest } from '../flow/index.ts';
import { RestrictedBrowser } from './browser/restricted-browser.ts';
import type { NewFlowOptions } from './drafts/new-flow.ts';

/** Where the browser may go, and which secrets it may type. */
export interface BrowserOptions extends AppOptions {
  allowOrigin?: string[];
  secret?: string[];
}

/** The options that the agent and the MCP server share. */
export interface AuthoringOptions extends BrowserOptions {
  mapping?: string;
  out?: string;
  file?: string[];
  verify?: boolean;
}

/** Checks the options, and decides where a new flow goes and which mapping it uses. */
export function newFlowOptions(options: AuthoringOptions): NewFlowOptions {
  if (options.var) throw new Error('--var goes with --fix.');
  if (options.out && !/\.ya?ml$/.test(options.out))
    throw new Error('--out takes a file, such as flows/search.flow.yml.');
  if (options.out && existsSync(options.out))
    throw new Error(`${options.out} exists. Give another --out, or remove it.`);
  const file = options.out && resolve(options.out);
  return {
    ...projectFilesOf(options),
    file,
    login: readInputs([], options).login,
    secrets: options.secret,
    verify: options.verify,
  };
}

/** Returns the folder of the project's flows, its mapping, and the files that may be uploaded. */
export function projectFilesOf(options: Pick<AuthoringOptions, 'out' | 'mapping' | 'login' | 'file'>): {
  folder: string;
  mapping?: string;
  files: string[];
} {
  const file = options.out && resolve(options.out);
  const near = [file, options.login].flatMap((path) => (path ? resolve(dirname(path), MAPPING_NAME) : []));
  const mapping = options.mapping ? resolve(options.mapping) : (near.find(existsSync) ?? usualMapping());
  return {
    folder: dirname(file ?? mapping ?? resolve('flows', MAPPING_NAME)),
    mapping,
    files: uploadsOf(options),
  };
}

/** Returns flows/mapping.yml, or else the only such file one folder deeper. */
function usualMapping(): string | undefined {
  const [own, ...deeper] = ['.', ...readdirSync('.')].map((folder) => resolve(folder, 'flows', MAPPING_NAME));
  const found = own && existsSync(own) ? [own] : deeper.filter(existsSync);
  return found.length === 1 ? found[0] : undefined;
}

export function uploadsOf({ file = [] }: Pick<AuthoringOptions, 'file'>): string[] {
  const missing = file.find((path) => !statSync(path, { throwIfNoEntry: false })?.isFile());
  if (missing) throw new Error(`There is no file ${missing} to upload.`);
  return file.map((path) => resolve(path));
}

/** Starts the app if needed, and calls `use` with a browser for it. `login` runs first in each browser context. */
export function withRestrictedBrowser<Result>(
  options: BrowserOptions,
  { login, ...required }: { workflow?: string; login?: LoadedFlow; followsEdits?: boolean },
  use: (browser: RestrictedBrowser) => Promise<Result>,
): Promise<Result> {
  const { headed, allowOrigin: origins } = options;
  return withAppUnderTest(options, { ...required, needsUrl: true }, (app) => {
    const browser = new RestrictedBrowser(app, { login, state: app.state, headed, origins });
    return use(browser).finally(() => browser.close());
  });
}
