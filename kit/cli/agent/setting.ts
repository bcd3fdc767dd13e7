/* What `agent` and `mcp` make of the options that they share. */

import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type NewFlowOptions, RestrictedBrowser } from '../../agent/index.ts';
import { type LoadedFlow, MAPPING_NAME } from '../../flow/index.ts';
import { withAppUnderTest } from '../flow/app.ts';
import { checkState, readInputs } from '../flow/inputs.ts';
import type { BrowserFlags } from './options.ts';

export interface FlowFlags extends BrowserFlags {
  mapping?: string;
  out?: string;
  file?: string[];
  verify?: boolean;
}

export function newFlowOptions(flags: FlowFlags): NewFlowOptions {
  if (flags.var) throw new Error('--var goes with --fix.');
  if (flags.out && !/\.ya?ml$/.test(flags.out)) throw new Error('--out takes a file, such as flows/search.flow.yml.');
  if (flags.out && existsSync(flags.out)) throw new Error(`${flags.out} exists. Give another --out, or remove it.`);
  const file = flags.out && resolve(flags.out);
  const near = [file, flags.login].flatMap((path) => (path ? resolve(dirname(path), MAPPING_NAME) : []));
  const mapping = flags.mapping ? resolve(flags.mapping) : (near.find(existsSync) ?? usualMapping());
  return {
    file,
    folder: dirname(file ?? mapping ?? resolve('flows', MAPPING_NAME)),
    mapping,
    login: readInputs([], flags).login,
    secrets: flags.secret,
    files: uploadsOf(flags),
    verify: flags.verify,
  };
}

function usualMapping(): string | undefined {
  const [own, ...deeper] = ['.', ...readdirSync('.')].map((folder) => resolve(join(folder, 'flows', MAPPING_NAME)));
  const found = own && existsSync(own) ? [own] : deeper.filter(existsSync);
  return found.length === 1 ? found[0] : undefined;
}

export function uploadsOf({ file = [] }: FlowFlags): string[] {
  const missing = file.find((path) => !statSync(path, { throwIfNoEntry: false })?.isFile());
  if (missing) throw new Error(`There is no file ${missing} to upload.`);
  return file.map((path) => resolve(path));
}

/** `login` runs before each take, and is no part of the flow. */
export async function withRestrictedBrowser<Result>(
  flags: BrowserFlags,
  { workflow, login }: { workflow?: string; login?: LoadedFlow },
  use: (browser: RestrictedBrowser) => Promise<Result>,
): Promise<Result> {
  if (flags.state) checkState(flags.state);
  let result!: Result;
  await withAppUnderTest(flags, { workflow, needsUrl: true }, async (app) => {
    const browser = new RestrictedBrowser(app, {
      login,
      state: flags.state,
      headed: flags.headed,
      origins: flags.allowOrigin,
    });
    try {
      result = await use(browser);
    } finally {
      await browser.close();
    }
  });
  return result;
}
