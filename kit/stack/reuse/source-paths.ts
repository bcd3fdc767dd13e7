import { homedir, tmpdir } from 'node:os';
import { delimiter, dirname, isAbsolute, resolve } from 'node:path';
import { findProgram } from '../../common/index.ts';
import { asMapping } from '../compose/merge.ts';
import type { ComposeModel, Services } from '../compose/model.ts';
import type { ComposeService } from '../compose/service.ts';
import { repositoryOf } from '../init/project-files.ts';
import { isInside, realPathOf, statOf } from '../isolation/host-paths.ts';
import type { StackUse } from './stack-use.ts';

/** What lies here belongs to the system, and changes by itself. */
const SYSTEM =
  /^(\/private)?\/((proc|sys|dev|run|var\/(run|log|lib|cache|spool))(\/|$)|(tmp|var\/tmp|usr|var|etc|usr\/(local|lib|share))$)/;

/** Whether a path is narrow enough to be an app's. A setting such as `BASE_PATH=/` names a folder only by chance. */
export function mayHoldSources(path: string): boolean {
  return !SYSTEM.test(path) && ![homedir(), tmpdir()].some((folder) => isInside(realPathOf(folder), path));
}

/** The files and folders that a stack may be made from: the project, and whatever its Compose files point to. */
export function sourcePathsOf(root: string, use: StackUse, model: ComposeModel, inContainers: boolean): string[] {
  const folder = dirname(use.description.composeFiles[0]);
  const named = Object.values(model.services).flatMap((service) =>
    inContainers ? pathsOfContainer(service) : pathsOfProcess(service, folder),
  );
  const files = [model.configs, asMapping(model.secrets)].flatMap(Object.values).map((one) => asMapping(one).file);
  const found = [repositoryOf(root), folder, ...named, ...files].flatMap((path) =>
    typeof path === 'string' ? realPathOf(resolve(folder, path)) : [],
  );
  return [root, ...found.filter(mayHoldSources), ...(use.watch ?? []).map((path) => resolve(root, path))];
}

function pathsOfContainer({ build, volumes = [] }: ComposeService): unknown[] {
  const { context = '.', dockerfile = 'Dockerfile', additional_contexts: more } = build ?? {};
  const built = build ? [context, resolve(String(context), String(dockerfile)), ...Object.values(asMapping(more))] : [];
  return [...built, ...volumes.filter(({ type }) => type === 'bind').map(({ source }) => source)];
}

/** A script brings the folder around it, where its imports lie. */
function pathsOfProcess({ 'x-process': block, environment }: ComposeService, folder: string): string[] {
  if (!block) return [];
  const cwd = resolve(folder, block.working_dir);
  const wordsOf = (texts: (string | null)[]): string[] =>
    texts.flatMap((text) => (text ? [text, ...text.split(/[\s=:;"']+/)] : [])).filter((word) => word.includes('/'));
  const inCommand = wordsOf(block.command).map((word) => {
    const path = resolve(cwd, word);
    const isScript = !isAbsolute(word) || /\.\w+$/.test(word);
    return isScript && statOf(path)?.isFile() ? [path, dirname(path)] : [path];
  });
  const inVariables = wordsOf(Object.values({ ...environment, ...block.environment, PATH: null }));
  return [cwd, ...inCommand.flat(), ...inVariables.map((word) => resolve(cwd, word))];
}

/** The version of each program that a service's command finds on the PATH. Node is always the one that runs the kit. */
export function programsOf(services: Services): Record<string, string | undefined> {
  const names = Object.values(services).flatMap((service) => service['x-process']?.command[0] ?? []);
  const onPath = names.filter((name) => name !== 'node' && !name.includes('/'));
  const folders = [dirname(process.execPath), ...(process.env.PATH ?? '').split(delimiter)];
  return Object.fromEntries(
    onPath.map((name) => {
      const path = findProgram([name], folders);
      return [name, path && `${realPathOf(path)} ${statOf(path)?.ctimeMs}`];
    }),
  );
}
