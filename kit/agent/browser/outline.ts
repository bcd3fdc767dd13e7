/* An outline is the page as the model reads it: its tree, cut to a token budget. */

import { shorten } from '../../common/index.ts';
import { estimateTokens } from '../model/usage.ts';
import { FLAGS, type PageNode } from './page-tree.ts';

const MOST_TOKENS = 1800;
const WRAPPERS = ['generic', 'rowgroup', 'none', 'presentation'];
const LABELLED = /box$|^(radio|switch|slider|spinbutton)$/;
const PLAIN = ['text', 'paragraph', 'strong', 'emphasis', 'code', 'time', 'cell', 'term', 'definition', ...WRAPPERS];
/** These roles always show their handle. Any other shows it where `find` has matched. */
const USABLE =
  /box$|^menuitem|^(button|link|radio|switch|slider|spinbutton|tab|option|treeitem|status|alert|editor|clickable|file)$/;
/** These roles are never cut short: a form can have many of them, and the model needs each one. */
const NEVER_ROWS = ['textbox', 'combobox', 'spinbutton', 'editor', 'text'];
const SEPARATOR = /^[|·•.,]$/;
const SURROUNDS = ['navigation', 'banner', 'contentinfo'];

interface Detail {
  /** The limit on siblings with the same role. */
  rows: number;
  /** The limit on the length of a text. */
  length: number;
  /** Whether the navigation, header and footer show only their words, so that the page's own content fits. */
  isFolded?: boolean;
}

/** The first of these with which the outline fits is used. */
const DETAILS: Detail[] = [
  { rows: 12, length: 600 },
  { rows: 12, length: 120 },
  { rows: 12, length: 120, isFolded: true },
  { rows: 6, length: 120, isFolded: true },
  { rows: 3, length: 120, isFolded: true },
];
const WHOLE: Detail = { rows: Number.POSITIVE_INFINITY, length: 600 };

export interface OutlineOptions {
  /** With this, the outline has only elements with that text, and what they lie in. */
  find?: string;
  /** With this, nothing is left out, and the outline is that part of the whole, from 1. */
  part?: number;
}

/** A node of the tree that gets a line. Its texts are whole, and have no secret. */
type Line = Omit<PageNode, 'children'> & { children: Line[]; isFound?: boolean };

export function outline(
  nodes: (PageNode | string)[],
  conceal: (text: string) => string,
  { find, part }: OutlineOptions = {},
): string {
  const shown = !find && !part && hasDialog(nodes) ? withoutBackdrop(nodes) : nodes;
  const all = dialogsFirst(shown.flatMap((node) => linesOf(node, conceal)));
  const wanted = find?.trim().toLowerCase();
  const lines = wanted ? matching(all, linesWith(all, wanted)) : all;
  if (lines.length === 0) return wanted ? '(nothing has that text)' : '(empty)';
  if (part) {
    const parts = split(render(lines.flatMap(inPieces), WHOLE, wanted));
    return [...(parts[part - 1] ?? []), `(part ${part} of ${parts.length})`].join('\n');
  }
  let parts: string[][] = [];
  for (const detail of DETAILS) {
    parts = split(render(lines, { ...detail, isFolded: detail.isFolded && !wanted }, wanted));
    if (parts.length === 1) return parts.flat().join('\n');
  }
  const [first = [], ...rest] = parts;
  return [...first, `… ${rest.flat().length} more lines. Use look with "find" or "part".`].join('\n');
}

const hasDialog = (nodes: (PageNode | string)[]): boolean =>
  nodes.some((node) => typeof node === 'object' && (node.role.endsWith('dialog') || hasDialog(node.children ?? [])));

/** Drops what a modal dialog has made unusable. */
function withoutBackdrop(nodes: (PageNode | string)[]): (PageNode | string)[] {
  return nodes.flatMap((node): (PageNode | string)[] => {
    if (typeof node === 'string' || node.role.endsWith('dialog')) return [node];
    return node.ariaHidden && !hasDialog([node]) ? [] : [{ ...node, children: withoutBackdrop(node.children ?? []) }];
  });
}

/** Splits lines into parts that each fit the budget. */
function split(texts: string[]): string[][] {
  const parts: string[][] = [];
  let tokens = Number.POSITIVE_INFINITY;
  for (const text of texts) {
    const own = estimateTokens(text) + 1;
    tokens += own;
    if (tokens <= MOST_TOKENS) parts.at(-1)?.push(text);
    else [tokens] = [own, parts.push([text])];
  }
  return parts;
}

function linesOf(node: PageNode | string, conceal: (text: string) => string, around?: string): Line[] {
  if (typeof node === 'string') return linesOf({ role: 'text', text: node, ref: around }, conceal);
  // Secrets are concealed before a text is cut, since the start of a cut secret would not be recognised. The private
  // characters of an icon font are dropped.
  const [name, text, url, placeholder] = [node.name, node.text, node.url, node.placeholder].map(
    (raw) =>
      (raw &&
        conceal(raw)
          .replace(/[\s\p{Co}\ufeff]+/gu, ' ')
          .trim()) ||
      undefined,
  );
  const isClickable = node.cursor === 'pointer' && (PLAIN.includes(node.role) || node.role === 'img');
  const inner = withoutLabels((node.children ?? []).flatMap((child) => linesOf(child, conceal, node.ref)));
  // A label looks clickable, but only its control needs a handle.
  const role = isClickable && !inner.some((line) => LABELLED.test(line.role)) ? 'clickable' : node.role;
  if (PLAIN.includes(role) && !(name && WRAPPERS.includes(role) && (text || inner.length > 0))) {
    const own = text ?? (inner.length === 0 ? name : undefined);
    const isForScreenReaders = node.box?.width === 1 && node.box.height === 1;
    return own && !SEPARATOR.test(own) && !isForScreenReaders
      ? [{ role: 'text', text: own, ref: node.ref, children: [] }, ...inner]
      : inner;
  }
  if (role === 'img' && !name && !text) return inner;
  const repeatsName = inner.every((line) => line.role === 'text' && name?.includes(line.text ?? ''));
  return [
    {
      ...node,
      role,
      name,
      text: text === name ? undefined : text,
      url,
      placeholder,
      children: repeatsName ? [] : inner,
    },
  ];
}

/** Drops the text of a label that stands beside its control, since the control has it as its name. */
function withoutLabels(lines: Line[]): Line[] {
  const names = (line: Line | undefined, text?: string): boolean =>
    line !== undefined && LABELLED.test(line.role) && line.name === text;
  return lines.filter(
    ({ role, text }, index) =>
      !['text', 'clickable'].includes(role) ||
      !text ||
      !(names(lines[index - 1], text) || names(lines[index + 1], text)),
  );
}

/** Moves dialogs to the top. A dialog is often last in its page, where it would be cut off. */
function dialogsFirst(lines: Line[]): Line[] {
  const dialogs: Line[] = [];
  const without = (some: Line[]): Line[] =>
    some.flatMap((line) =>
      line.role.endsWith('dialog') && dialogs.push(line) ? [] : { ...line, children: without(line.children) },
    );
  const rest = without(lines);
  return [...dialogs, ...rest];
}

/** Continues a long text on further lines. */
function inPieces(line: Line): Line[] {
  const [text, ...rest] =
    line.text?.match(new RegExp(`.{1,${WHOLE.length - 1}}(?: |$)|.{${WHOLE.length - 1}}`, 'g')) ?? [];
  const further = rest.map((piece): Line => ({ role: 'text', text: piece, children: [] }));
  return [{ ...line, text, children: line.children.flatMap(inPieces) }, ...further];
}

const flatten = (lines: Line[]): Line[] => lines.flatMap((line) => [line, ...flatten(line.children)]);

/** Returns the lines with a text, a role or an address. A text may run across lines, as where a word of it is bold. */
function linesWith(lines: Line[], wanted: string): Set<Line> {
  const squeeze = (text: string): string => text.toLowerCase().replace(/\s/g, '');
  const all = flatten(lines);
  const texts = all.map(({ name = '', text = '', placeholder = '' }) => squeeze(name + text + placeholder));
  const [whole, sought] = [texts.join(''), squeeze(wanted)];
  let end = 0;
  return new Set(
    all.filter(({ role, url }, index) => {
      const start = end;
      end += texts[index]?.length ?? 0;
      const reach = whole.slice(Math.max(0, start - sought.length + 1), end + sought.length - 1);
      return (end > start && reach.includes(sought)) || role === wanted || url?.toLowerCase().includes(wanted);
    }),
  );
}

/** Keeps the found lines with their rows, the controls beside them, and what they lie in. */
function matching(lines: Line[], found: Set<Line>): Line[] {
  const marked = (line: Line): Line => ({ ...line, isFound: found.has(line), children: line.children.map(marked) });
  const isFoundText = (line: Line | undefined): boolean => line?.role === 'text' && found.has(line);
  return lines.flatMap((line, index) => {
    const isBeside = isFoundText(lines[index - 1]) || (USABLE.test(line.role) && isFoundText(lines[index + 1]));
    if (found.has(line) || (isBeside && line.children.length === 0)) return { ...marked(line), isFound: true };
    const children = matching(line.children, found);
    if (children.length === 0) return [];
    return /^(row|listitem)$/.test(line.role) ? marked(line) : { ...line, children };
  });
}

function render(lines: Line[], detail: Detail, wanted: string | undefined, indent = '', parent = ''): string[] {
  const counts = new Map<string, number>();
  const isListed = (role: string): boolean => !NEVER_ROWS.includes(role) && parent !== 'navigation';
  const shown = lines.flatMap((line) => {
    const { role, children } = line;
    const count = (counts.get(role) ?? 0) + 1;
    counts.set(role, count);
    if (count > detail.rows && isListed(role) && !line.selected) return [];
    const words = (one: Line): string => wordsOf(one, detail.length, wanted);
    if (detail.isFolded && SURROUNDS.includes(role)) {
      const names = new Set(
        flatten(children)
          .filter((one) => !isOffScreen(one))
          .flatMap(({ name, text }) => name ?? text ?? []),
      );
      return `${indent}${words(line)} (folded): ${shorten([...names].join(', '), 300)}`;
    }
    const isFlat =
      children.length <= 6 && children.every((child) => child.role === 'text' && (child.text?.length ?? 0) <= 120);
    if (isFlat) return indent + [line, ...children].map(words).join(' ');
    const inner = render(
      children,
      detail,
      wanted,
      `${indent} `,
      role === 'list' || role === 'listitem' ? parent : role,
    );
    // An item with a single line in it needs no line of its own.
    return role === 'listitem' && words(line) === role && inner.length === 1
      ? indent + inner[0]?.trimStart()
      : [indent + words(line), ...inner];
  });
  const left = [...counts].filter(([role, count]) => count > detail.rows && isListed(role));
  return [...shown, ...left.map(([role, count]) => `${indent}… ${count - detail.rows} more of ${role}`)];
}

/** Whether a style has moved the element far away, as is done with a row's actions until the pointer is over it. */
const isOffScreen = ({ box }: Line): boolean => box !== undefined && Math.abs(box.x) > 9000;

function wordsOf(line: Line, length: number, wanted: string | undefined): string {
  const { role, name, text, url, placeholder, ref, isFound } = line;
  const quoted = (whole: string): string => {
    // A long text is shown from just before what was sought.
    const start = wanted && whole.length > length ? whole.toLowerCase().indexOf(wanted) - length / 4 : 0;
    return JSON.stringify(shorten(start > 0 ? `…${whole.slice(start)}` : whole, length));
  };
  const handle = ref && (isFound || USABLE.test(role)) && `@${ref}`;
  if (role === 'text') return [quoted(text ?? ''), handle].filter(Boolean).join(' ');
  return [
    role,
    name && quoted(name),
    handle,
    ...FLAGS.map((flag) => line[flag] && `[${flag}]`),
    isOffScreen(line) && '[off screen]',
    placeholder && `placeholder=${quoted(placeholder)}`,
    url && `→ ${shorten(url, 60)}`,
    text && `= ${quoted(text)}`,
  ]
    .filter(Boolean)
    .join(' ');
}
