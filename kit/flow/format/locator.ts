import type { Page } from '@playwright/test';
import { z } from 'zod';
import { exactlyOne, filledText, keys, oneOf } from './shapes.ts';

export type Role = Parameters<Page['getByRole']>[0];

export const ROLES = `alert alertdialog application article banner blockquote button caption cell checkbox code
columnheader combobox complementary contentinfo definition deletion dialog document emphasis feed figure form grid
gridcell group heading img insertion link list listbox listitem log main marquee math menu menubar menuitem
menuitemcheckbox menuitemradio meter navigation note option paragraph progressbar radio radiogroup region row rowgroup
rowheader scrollbar search searchbox separator slider spinbutton status strong subscript superscript switch tab table
tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`.split(/\s/) as Role[];

/** How to find an element. It has one of the keys from `role` to `frame`. */
export interface Locator {
  role?: Role;
  label?: string;
  placeholder?: string;
  text?: string;
  testId?: string;
  css?: string;
  frame?: string;
  name?: string;
  partial?: boolean;
  hasText?: string;
  within?: Locator | string;
}

export const locator: z.ZodType<Locator> = keys({
  role: oneOf('role', ROLES).optional(),
  label: filledText.optional(),
  placeholder: filledText.optional(),
  text: filledText.optional(),
  testId: filledText.optional().describe('Its data-testid.'),
  css: filledText.optional().describe('For what has nothing else.'),
  frame: filledText.optional().describe('The title, name or id of an iframe. Only under "within".'),
  name: filledText.optional().describe('With "role": its accessible name.'),
  partial: z.boolean().optional().describe('Lets the name, label, placeholder or text be a part, in any case.'),
  hasText: filledText.optional().describe('Text that it has somewhere inside, such as a row of a table.'),
  get within() {
    return target.optional();
  },
})
  .check(exactlyOne('role', 'label', 'placeholder', 'text', 'testId', 'css', 'frame'))
  .refine(({ name, role }) => name === undefined || role !== undefined, '"name" goes with "role".')
  .meta({ id: 'locator' });

export const target: z.ZodType<Locator | string> = z
  .union([z.string(), locator])
  .meta({ id: 'target', description: 'An element of the mapping, as page.element, or a locator.' });

/** Describes a locator, as in `button "Save" in dialog`. */
export function describeLocator({ within, ...own }: Locator): string {
  const { role, name, hasText, partial: _, ...rest } = own;
  const [kind, value] = Object.entries(rest)[0] ?? [];
  const what = role ? `${role}${name ? ` "${name}"` : ''}` : `${kind === 'testId' ? 'test id' : kind} "${value}"`;
  const scope = typeof within === 'object' ? describeLocator(within) : within;
  return `${what}${hasText ? ` with "${hasText}"` : ''}${scope ? ` in ${scope}` : ''}`;
}
