import { existsSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import type { ProjectFiles } from '../project/files.ts';
import { packageDirOf, readPackageJson } from '../project/package-json.ts';
import type { Suite } from './adapter.ts';

export interface ConfigHints {
  /** The framework's program, as package scripts call it. */
  bin: string;
  packages: string[];
  /** The names that a config may have: the standard ones, then looser ones such as `wdio.local.conf.js`. */
  names: RegExp[];
  /** The config that a command line names. */
  namedIn(args: string[]): string | undefined;
}

/** Finds a suite by the arguments, else by a config at the root, a package script, another config or a dependency. */
export function findByConfig({ root, files }: ProjectFiles, args: string[], hints: ConfigHints): Suite | undefined {
  const { scripts, dependencies } = readPackageJson(root);
  const at = (file: string, otherConfigs: string[] = []): Suite => ({
    dir: packageDirOf(dirname(resolve(root, file)), root),
    config: resolve(root, file),
    otherConfigs: otherConfigs.map((other) => join(root, other)),
  });
  const [standard = [], ...looser] = hints.names.map((name) => files.filter((file) => name.test(posix.basename(file))));
  const inScripts = Object.values(scripts)
    .map((script) => parseArgsStringToArgv(String(script)))
    .flatMap((words) => (words.includes(hints.bin) && hints.namedIn(words.slice(words.indexOf(hints.bin) + 1))) || [])
    .find((file) => existsSync(resolve(root, file)));
  const candidates = [standard, ...looser].find((matches) => matches.length > 0) ?? [];
  const isDependency = hints.packages.some((name) => dependencies.includes(name));

  // Several frameworks have a `--config` option, so the project must show another sign of this one.
  const named = hints.namedIn(args);
  if (named && (isDependency || inScripts || candidates.length > 0)) return at(named);
  const usual = standard.find((file) => !file.includes('/')) ?? inScripts;
  if (usual) return at(usual);
  const [first, ...others] = candidates.filter((file) => depthOf(file) === depthOf(candidates[0] ?? ''));
  if (first) return at(first, others);
  return isDependency ? { dir: root, isGuess: true } : undefined;
}

function depthOf(file: string): number {
  return file.split('/').length;
}
