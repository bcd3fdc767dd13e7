import { dirname, relative } from 'node:path';
import { type Document, type Node, stringify } from 'yaml';

/** Long lines are left whole, so that a fingerprint stays one line of a diff. */
export const STYLE = { lineWidth: 0, singleQuote: true, aliasDuplicateObjects: false } as const;

/** Renders a value on one line, such as `{ role: button, name: Save }`. */
export function inline(value: unknown): string {
  return stringify(value, { ...STYLE, collectionStyle: 'flow', blockQuote: false }).trimEnd();
}

export function inlineNode(document: Document, value: unknown): Node {
  return document.createNode(value, { flow: true, aliasDuplicateObjects: false });
}

/** Returns a path relative to the file `from`, with forward slashes on every system. */
export const writtenPath = (from: string, path: string): string => relative(dirname(from), path).replaceAll('\\', '/');
