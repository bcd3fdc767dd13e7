import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type { SourceLocation } from '../results.ts';

/** Removes what frameworks put around an error, so that its first line is the original message. */
export function unwrapMessage(text: string): string {
  return stripVTControlCharacters(text)
    .trim()
    .replace(/^failed on (?:setup|teardown) with "([\s\S]*)"$/, '$1')
    .replace(/^(?:Parent suite setup|Suite setup|Setup) failed:\n/, '')
    .replace(/^Error \[(\w+Error)\]:/, '$1:')
    .replace(/^selenium\.common\.exceptions\./, '')
    .replace(/^(\w+Exception): Message: ?/, '$1: ')
    .replace(/\n\s*(?:Stacktrace:|at .+:\d+:\d+\)?$|at .*<anonymous>\)?$)[\s\S]*/m, '')
    .replace(/\n\s*\(Session info: .*/, '')
    .replace(/;? For documentation on this error, please visit: \S+/, '')
    .trim();
}

const JAVASCRIPT_FRAME = /^\s*at (?:.*? \(|async )?(.+?):(\d+):\d+\)?(?: \{)?$/gm;
const PYTHON_FRAME = /^\s*File "(.+?)", line (\d+)|^((?:\w:)?[^\s:][^:\n]*\.py):(\d+):/gm;
const OUTSIDE_PROJECT = /^node:|^<|^https?:|^\.\.|^\w:|(^|[\\/])(node_modules|site-packages|dist-packages)[\\/]/;

/** The innermost frame of a stack trace that is in the project's own code. */
export function locationIn(trace: string, root: string): SourceLocation | undefined {
  // Python prints the innermost frame last.
  const frames = [...trace.matchAll(JAVASCRIPT_FRAME), ...[...trace.matchAll(PYTHON_FRAME)].reverse()];
  for (const frame of frames) {
    const [name = '', line] = frame.slice(1).filter(Boolean);
    const file = resolve(root, pathOf(name));
    if (!OUTSIDE_PROJECT.test(relative(root, file))) return { file, line: Number(line) };
  }
  return undefined;
}

function pathOf(name: string): string {
  if (name.startsWith('file:///')) return fileURLToPath(name);
  // Cypress bundles each spec, and its source maps name it after the package.
  return name.replace(/^webpack:\/\/.*?\/\.\//, '');
}
