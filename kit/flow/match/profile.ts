import type { Fingerprint } from './fingerprint.ts';
import { splitWords } from './words.ts';

/** What a user does with an element. `plain` is for one with no role of its own, such as a `div`. */
export type Interaction = 'action' | 'field' | 'toggle' | 'content' | 'plain';

/** A fingerprint with the values that comparisons need, which are computed once. */
export interface Profile extends Fingerprint {
  captured: boolean;
  kind?: Interaction;
  /** The words of the element's name, text and placeholder, as far as it has them. */
  labels: string[][];
  /** The normalised address of a link. */
  target?: string;
  classList: string[];
  /** The tags of the parts of the page that the element is in, such as `footer`. */
  landmarks: string[];
  nearWords: string[];
}

const KINDS: [Interaction, string[]][] = [
  ['action', ['button', 'link', 'menuitem', 'tab', 'option', 'a', 'summary']],
  ['field', ['textbox', 'searchbox', 'combobox', 'listbox', 'spinbutton', 'slider', 'input', 'textarea', 'select']],
  ['toggle', ['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']],
];

function kindOf({ role, tag, placeholder }: Fingerprint): Interaction | undefined {
  const ownRole = role === 'generic' ? undefined : role;
  const what = ownRole ?? tag;
  if (!what) return placeholder ? 'field' : undefined;
  return KINDS.find(([, members]) => members.includes(what))?.[0] ?? (ownRole ? 'content' : 'plain');
}

/** Normalises a link's address. A link that only runs a script has none. */
function targetOf(href = ''): string | undefined {
  if (href === '' || href.endsWith('#') || href.startsWith('javascript:')) return undefined;
  const address = href
    .toLowerCase()
    .replace(/^https?:\/\/(www\.)?/, '')
    .replace(/(\.html?|\/)(?=$|[?#])/, '');
  return address || '/';
}

export function profileOf(element: Fingerprint): Profile {
  return {
    ...element,
    captured: element.path !== undefined || element.box !== undefined,
    kind: kindOf(element),
    labels: [element.name, element.text, element.placeholder]
      .map((text) => splitWords(text))
      .filter(({ length }) => length),
    target: targetOf(element.href),
    classList: element.classes?.match(/\S+/g) ?? [],
    landmarks: element.path?.match(/\b(header|nav|main|aside|footer|form|dialog)\b/g) ?? [],
    nearWords: splitWords(element.near),
  };
}
