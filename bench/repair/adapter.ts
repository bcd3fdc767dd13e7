import type { Fingerprint } from '../../kit/flow/match/fingerprint.ts';
import type { Recorded } from './sites.ts';

const ROLES: Record<string, string> = {
  button: 'button',
  select: 'combobox',
  textarea: 'textbox',
  li: 'listitem',
  p: 'paragraph',
  tr: 'row',
  td: 'cell',
  th: 'columnheader',
};

function roleOf(tag: string, { href, isButton }: Recorded): string | undefined {
  if (tag === 'a') return href ? 'link' : undefined;
  // The data has no `type`, only whether an input is a button.
  if (tag === 'input') return isButton ? 'button' : 'textbox';
  return /^h[1-6]$/.test(tag) ? 'heading' : ROLES[tag];
}

const pathOf = (xpath: string): string => xpath.replaceAll('[1]', '').replace(/^\/html\/body\/?/, '');

/** The fingerprint that a capture of this element would give, as far as the data tells. */
export function fingerprintOf(element: Recorded): Fingerprint {
  const tag = element.tag.toLowerCase();
  const role = roleOf(tag, element);
  const shown = element.visibleText?.join(' ').trim();
  const [, anchor, rest = ''] = element.idxpath?.match(/^\/\/\*\[@id='(.*?)'\](.*)$/) ?? [];
  const { location } = element;
  const fingerprint: Fingerprint = {
    tag,
    role,
    name: element.alt ?? undefined,
    // Similo records an empty field's placeholder as its text.
    [role === 'textbox' ? 'placeholder' : 'text']: shown,
    id: element.id ?? undefined,
    field: element.name ?? undefined,
    href: element.href ?? undefined,
    classes: element.classList?.join(' '),
    path: pathOf(element.xpath),
    idPath: anchor && `#${anchor}${pathOf(rest)}`,
    box: location ? [location.x, location.y, location.width, location.height] : undefined,
    near: element.neighborText?.join(' '),
  };
  return Object.fromEntries(Object.entries(fingerprint).filter(([, value]) => value));
}
