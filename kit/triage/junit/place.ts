import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Place } from '../results.ts';

const JAVASCRIPT_FRAME = /^\s*at (?:.*? \(|async )?(.+?):(\d+):\d+\)?(?: \{)?$/gm;
const PYTHON_FRAME = /^\s*File "(.+?)", line (\d+)|^((?:\w:)?[^\s:][^:\n]*\.py):(\d+):/gm;
const NOT_THEIRS = /^node:|^<|^https?:|^\.\.|^\w:|(^|[\\/])(node_modules|site-packages|dist-packages)[\\/]/;

/** The innermost frame of a stack trace that is in the project's own code. */
export function placeIn(trace: string, root: string): Place | undefined {
  // Python names the innermost last.
  const frames = [...trace.matchAll(JAVASCRIPT_FRAME), ...[...trace.matchAll(PYTHON_FRAME)].reverse()];
  for (const frame of frames) {
    const [name = '', line] = frame.slice(1).filter(Boolean);
    const file = resolve(root, pathOf(name));
    if (!NOT_THEIRS.test(relative(root, file))) return { file, line: Number(line) };
  }
  return undefined;
}

function pathOf(name: string): string {
  if (name.startsWith('file:///')) return fileURLToPath(name);
  // Cypress bundles each spec, and its source maps name it after the package.
  return name.replace(/^webpack:\/\/.*?\/\.\//, '');
}
