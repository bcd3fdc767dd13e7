/* How a compiled file refers to its flow. */

import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import type { LoadedFlow, Step } from '../format/flow.ts';
import { type Part, partsOf } from '../format/template.ts';
import { quote } from './spec/syntax.ts';

const MARK = 'Written by "soundstage flow compile"';

/** The text of the first comment. `folder` is that of the compiled file. */
export function firstComment(flow: LoadedFlow, folder: string): string {
  return `${MARK}, which overwrites it, from ${quote(posix.join(wayTo(flow.file, folder), basename(flow.file)))}.`;
}

export function isCompiled(content: string): boolean {
  return content.replace(/^(#!.*\r?\n)?(\/\/|#) /, '').startsWith(MARK);
}

/** A step's path as seen from `folder`. Where it is known only at run time, it is relative to `base`. */
export function pathFrom(folder: string, step: Step, template: string): { base: string; parts: Part[] } {
  const base = wayTo(step.place.file, folder);
  const parts = partsOf(template, step.scope);
  if (!parts.every((part) => 'text' in part)) return { base, parts };
  const path = parts.map(({ text }) => text).join('');
  return { base: '.', parts: [{ kind: 'value', text: isAbsolute(path) ? path : posix.join(base, path) }] };
}

/** Between real paths, since `..` does not lead back through a link. */
function wayTo(file: string, folder: string): string {
  return relative(real(folder), real(dirname(file))).replaceAll(sep, '/') || '.';
}

function real(path: string): string {
  return existsSync(path) || dirname(path) === path ? realpathSync(path) : join(real(dirname(path)), basename(path));
}
