/* A compiled file refers to its flow, and to the files beside that flow, by relative paths. */

import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import type { LoadedFlow } from '../format/flow.ts';
import type { Part } from '../format/template.ts';
import { quote } from './spec/syntax.ts';

const MARK = 'Written by "soundstage flow compile"';

/** Returns the text of the first comment. `folder` is the folder of the compiled file. */
export function firstComment(flow: LoadedFlow, folder: string): string {
  return `${MARK}, which overwrites it, from ${quote(posix.join(relativeFolder(flow.file, folder), basename(flow.file)))}.`;
}

export function isCompiled(content: string): boolean {
  return content.replace(/^(#!.*\r?\n)?(\/\/|#) /, '').startsWith(MARK);
}

/** Rewrites a path in a flow as seen from `folder`. A path that is known only at run time is relative to `base`. */
export function pathFrom(
  folder: string,
  flowFile: string,
  parts: readonly Part[],
): { base: string; parts: readonly Part[] } {
  const base = relativeFolder(flowFile, folder);
  if (!parts.every((part) => 'text' in part)) return { base, parts };
  const path = parts.map(({ text }) => text).join('');
  return { base: '.', parts: [{ kind: 'value', text: isAbsolute(path) ? path : posix.join(base, path) }] };
}

/** Returns the path from `folder` to the folder of `file`. It uses real paths, since `..` does not lead back through a link. */
function relativeFolder(file: string, folder: string): string {
  return relative(realPath(folder), realPath(dirname(file))).replaceAll(sep, '/') || '.';
}

function realPath(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync(path)
    : join(realPath(dirname(path)), basename(path));
}
