/* An outline is the page as the model reads it: Playwright's accessibility tree, cut to a token budget. */

import type { Page } from '@playwright/test';
import { ignoreError, shorten } from '../../common/index.ts';
import { estimateTokens } from '../model/usage.ts';

const MOST_TOKENS = 1800;
const LONGEST_TEXT = 120;
/** The limits on siblings with the same role. The first limit with which the outline fits is used. */
const ROWS = [12, 6, 3];
const FLAGS = ['checked', 'disabled', 'expanded', 'invalid', 'pressed', 'selected'] as const;
const WRAPPERS = ['generic', 'rowgroup', 'none', 'presentation'];
const CONTROL = /box$|^(radio|switch|slider|spinbutton)$/;
const PLAIN = ['text', 'paragraph', 'strong', 'emphasis', 'code', 'time', 'cell', 'term', 'definition', ...WRAPPERS];
/** These roles are never cut short: a form can have many of them, and the model needs each one. */
const NEVER_ROWS = ['textbox', 'combobox', 'spinbutton', 'text'];
const MOST_HINTS = 20;
const LOOKUP_MS = 1000;
const USABLE = /box$|^(button|link|radio|switch|slider|spinbutton|status)$/;

type AriaNode = Partial<Record<(typeof FLAGS)[number], boolean | string>> & {
  role: string;
  name?: string;
  text?: string;
  url?: string;
  /** The base URL of an iframe. */
  baseURI?: string;
  placeholder?: string;
  ref?: string;
  frame?: string;
  testId?: string;
  children?: (AriaNode | string)[];
};

interface Line {
  role: string;
  words: string;
  children: Line[];
}

export async function outlineOf(page: Page, conceal: (text: string) => string, find?: string): Promise<string> {
  const nodes = (await page.ariaSnapshotJSON({ mode: 'ai', timeout: 10_000 })) as AriaNode[];
  await addLocatorHints(page, nodes);
  const head = [await page.title(), page.url()].map((text) => cut(conceal(text), 200));
  return `Page "${head[0]}" at ${head[1]}\n${outline(withPaths(nodes, page.url()), conceal, find)}`;
}

/** Sets `frame` on iframes and `testId` on nameless controls, since a step has nothing else to locate them by. */
async function addLocatorHints(page: Page, nodes: (AriaNode | string)[]): Promise<void> {
  const all = flatten(nodes).filter(({ ref }) => ref);
  const nameless = all.filter(({ role, name }) => !name && USABLE.test(role));
  const wanted = [...all.filter(({ role }) => role === 'iframe'), ...nameless].slice(0, MOST_HINTS);
  await Promise.all(
    wanted.map(async (node) => {
      const [key, attributes] =
        node.role === 'iframe' ? (['frame', ['title', 'name', 'id']] as const) : (['testId', ['data-testid']] as const);
      node[key] = await page
        .locator(`aria-ref=${node.ref}`)
        .evaluate(
          (element, names) => names.map((name) => element.getAttribute(name)).find(Boolean) ?? undefined,
          [...attributes],
          { timeout: LOOKUP_MS },
        )
        // The element may have left the page since the snapshot.
        .catch(ignoreError('reading the attributes of an element'));
    }),
  );
}

const flatten = (nodes: (AriaNode | string)[]): AriaNode[] =>
  nodes.flatMap((node) => (typeof node === 'string' ? [] : [node, ...flatten(node.children ?? [])]));

/** Rewrites each link's address to the form that a `goTo` step takes. */
function withPaths(nodes: (AriaNode | string)[], base: string): (AriaNode | string)[] {
  return nodes.map((node) => {
    if (typeof node === 'string') return node;
    const url = node.url && URL.canParse(node.url, base) ? new URL(node.url, base).href : node.url;
    const children = withPaths(node.children ?? [], node.baseURI ?? base);
    return { ...node, url: url?.replace(`${new URL(base).origin}/`, '/'), children };
  });
}

/** Renders the nodes as text. With `find`, it shows only elements with that text, and what they lie in. */
export function outline(nodes: (AriaNode | string)[], conceal: (text: string) => string, find?: string): string {
  const all = dialogsFirst(nodes.flatMap((node) => linesOf(node, conceal)));
  const lines = find ? matching(all, find.toLowerCase()) : all;
  if (lines.length === 0) return find ? '(nothing has that text)' : '(empty)';
  let texts: string[] = [];
  for (const rows of ROWS) {
    texts = render(lines, rows, '');
    if (estimateTokens(texts.join('\n')) <= MOST_TOKENS) return texts.join('\n');
  }
  let tokens = 0;
  const fitting = texts.findIndex((text) => {
    tokens += estimateTokens(text) + 1;
    return tokens > MOST_TOKENS;
  });
  return [...texts.slice(0, fitting), `… ${texts.length - fitting} more lines. Use look with "find".`].join('\n');
}

function linesOf(node: AriaNode | string, conceal: (text: string) => string): Line[] {
  if (typeof node === 'string') return linesOf({ role: 'text', text: node }, conceal);
  // Secrets are concealed before the text is cut, since the start of a cut secret would not be recognised.
  const quoted = (text: string): string => JSON.stringify(cut(conceal(text), LONGEST_TEXT));
  const { role, name, text, url, placeholder, frame, testId } = node;
  const inner = withoutLabels((node.children ?? []).flatMap((child) => linesOf(child, conceal)));
  if (PLAIN.includes(role) && !(name && WRAPPERS.includes(role) && (text || inner.length > 0))) {
    const own = text ?? (inner.length === 0 ? name : undefined);
    return own?.trim() ? [{ role: 'text', words: quoted(own), children: [] }, ...inner] : inner;
  }
  if (role === 'img' && !name) return [];

  const isFlat = inner.every((line) => line.role === 'text');
  const repeatsName = isFlat && inner.every(({ words }) => name?.includes(JSON.parse(words)));
  const words = [
    role,
    name && quoted(name),
    ...FLAGS.map((flag) => node[flag] && `[${flag}]`),
    placeholder && `placeholder=${quoted(placeholder)}`,
    frame && `frame=${quoted(frame)}`,
    testId && `testId=${quoted(testId)}`,
    url && `→ ${cut(conceal(url), 60)}`,
    text && text !== name && `= ${quoted(text)}`,
    ...(isFlat && !repeatsName && inner.length <= 6 ? inner.map((line) => line.words) : []),
  ];
  const children = repeatsName || (isFlat && inner.length <= 6) ? [] : inner;
  return [{ role, words: words.filter(Boolean).join(' '), children }];
}

/** Drops the text of a label that stands beside its control, since the control has it as its name. */
function withoutLabels(lines: Line[]): Line[] {
  const names = (line: Line | undefined, words: string): boolean =>
    line !== undefined && CONTROL.test(line.role) && line.words.startsWith(`${line.role} ${words}`);
  return lines.filter(
    ({ role, words }, index) => role !== 'text' || !(names(lines[index - 1], words) || names(lines[index + 1], words)),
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

function matching(lines: Line[], find: string): Line[] {
  return lines.flatMap((line) => {
    if (line.words.toLowerCase().includes(find)) return line;
    const children = matching(line.children, find);
    if (children.length === 0) return [];
    return /^(row|listitem)$/.test(line.role) ? line : { ...line, children };
  });
}

function render(lines: Line[], rows: number, indent: string, parent = ''): string[] {
  const counts = new Map<string, number>();
  const isListed = (role: string): boolean => !NEVER_ROWS.includes(role) && parent !== 'navigation';
  const shown = lines.flatMap(({ role, words, children }) => {
    const count = (counts.get(role) ?? 0) + 1;
    counts.set(role, count);
    if (count > rows && isListed(role)) return [];
    return [
      indent + words,
      ...render(children, rows, `${indent} `, role === 'list' || role === 'listitem' ? parent : role),
    ];
  });
  const left = [...counts].filter(([role, count]) => count > rows && isListed(role));
  return [...shown, ...left.map(([role, count]) => `${indent}… ${count - rows} more of ${role}`)];
}

const cut = (text: string, length: number): string => shorten(text.replace(/\s+/g, ' ').trim(), length);
