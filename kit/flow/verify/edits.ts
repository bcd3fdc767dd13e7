/* These functions edit YAML as text, so that everything else keeps its spaces and comments. */

import { isNode, isSeq, type Node, stringify, visit } from 'yaml';
import type { Source } from '../format/flow.ts';
import { inline, STYLE } from '../format/write-yaml.ts';
import type { YamlFile } from '../format/yaml-file.ts';

type WrittenKeys = Record<string, unknown>;

export type Edit = { at: Source } & (
  | { replace: object }
  | { remove: true }
  | { insert: 'before' | 'after' | 'instead'; step: WrittenKeys | WrittenKeys[] }
);

type ListEdit = Exclude<Edit, { replace: object }>;

interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Returns the new text of each file that the edits change. */
export function applyEdits(edits: Edit[], files: ReadonlyMap<string, YamlFile>): Map<string, string> {
  const texts = new Map<string, string>();
  for (const [path, file] of files) {
    const splices = edits.filter(({ at }) => at.file === path).map((edit) => spliceOf(edit, file));
    // A flow that is included twice, or an alias, leads to the same change twice.
    const distinct = [...new Map(splices.map((one) => [JSON.stringify(one), one])).values()];
    const fromTheEnd = distinct.sort((a, b) => a.start - b.start).reverse();
    const text = fromTheEnd.reduce((text, one) => text.slice(0, one.start) + one.text + text.slice(one.end), file.text);
    if (text !== file.text) texts.set(path, text);
  }
  return texts;
}

function spliceOf(edit: Edit, file: YamlFile): Splice {
  const { path } = edit.at;
  if ('replace' in edit) return replacement(file.text, file.nodeAt(path) as Node, edit.replace);
  const list = file.nodeAt(path.slice(0, -1));
  const item = isSeq(list) && list.items[Number(path.at(-1))];
  if (!isSeq(list) || !isNode(item)) return file.fail(path, 'there is no step here.');
  const [start, end] = rangeOf(file.text, item);

  return list.flow ? inBrackets(edit, file.text, start, end) : inLines(edit, file.text, start, end);
}

/** Edits a list such as `[a, b]`. `start` and `end` are the offsets of the item. */
function inBrackets(edit: ListEdit, text: string, start: number, end: number): Splice {
  if ('remove' in edit) return { start, end: end + (/^\s*,\s*/.exec(text.slice(end))?.[0].length ?? 0), text: '' };
  const steps = [edit.step].flat().map(inline).join(', ');
  if (edit.insert === 'instead') return { start, end, text: steps };
  return edit.insert === 'before' ? { start, end: start, text: `${steps}, ` } : { start: end, end, text: `, ${steps}` };
}

function inLines(edit: ListEdit, text: string, start: number, end: number): Splice {
  // The comments above a step belong to it.
  const lead = [...text.slice(0, start).matchAll(/(?:^ *#.*\n)*^( *)-(?=\s|$)/gm)].at(-1);
  const [top, indent] = [lead?.index ?? 0, lead?.[1] ?? ''];
  const [first, last] = [text.lastIndexOf('\n', top + (lead?.[0].length ?? 0) - 1) + 1, endOfLine(text, end)];
  if ('remove' in edit) return { start: first, end: last + 1, text: '' };
  const lines = [edit.step].flat().flatMap((step) =>
    Object.entries(step).map(([key, value], index) => {
      const written =
        typeof value === 'object' ? inline(value) : stringify(value, { ...STYLE, blockQuote: false }).trimEnd();
      return `${indent}${index === 0 ? '-' : ' '} ${key}: ${written}`;
    }),
  );
  const steps = lines.join('\n');
  if (edit.insert === 'instead') return { start: first, end: last, text: steps };
  return edit.insert === 'before'
    ? { start: top, end: top, text: `${steps}\n` }
    : { start: last, end: last, text: `\n${steps}` };
}

/** Replaces a map by a value on one line. The comments that stood in the map move above it. */
function replacement(text: string, node: Node, value: object): Splice {
  const [start, end] = rangeOf(text, node);
  const comments: string[] = [];
  visit(node, {
    Node(_, inner) {
      const [, innerEnd = 0] = inner.range ?? [];
      if (inner !== node) comments.push(inner.commentBefore ?? '', innerEnd < end ? (inner.comment ?? '') : '');
    },
  });
  const indent = ' '.repeat(start - text.lastIndexOf('\n', start) - 1);
  const kept = comments.filter(Boolean).flatMap((comment) => comment.split('\n').map((line) => `#${line}\n${indent}`));
  return { start, end, text: kept.join('') + inline(value) };
}

/** Returns a node's offsets, without the comments and blank lines that follow its last value. */
function rangeOf(text: string, node: Node): [number, number] {
  const [start = 0] = node.range ?? [];
  let end = start;
  visit(node, {
    Node(_, inner) {
      const isBlock = 'items' in inner && !inner.flow;
      if (!isBlock) end = Math.max(end, inner.range?.[1] ?? 0);
    },
  });
  return [start, start + text.slice(start, end).trimEnd().length];
}

function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}
