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
  frame?: string | true;
  src?: string;
  name?: string;
  partial?: boolean;
  hasText?: string;
  near?: string;
  after?: string;
  nth?: number;
  within?: Locator | string;
}

export const locator: z.ZodType<Locator> = keys({
  role: oneOf('role', ROLES).optional(),
  label: filledText.optional(),
  placeholder: filledText.optional(),
  text: filledText.optional(),
  testId: filledText.optional().describe('Its data-testid.'),
  css: filledText.optional().describe('For what has nothing else.'),
  frame: z
    .union([z.literal(true), filledText])
    .optional()
    .describe('The title, name or id of an iframe, or true for any iframe. Only under "within".'),
  src: filledText.optional().describe('With "frame: true": a part of its src attribute.'),
  name: filledText.optional().describe('With "role": its accessible name.'),
  partial: z
    .boolean()
    .optional()
    .describe('Lets the name, label, placeholder, text or nearby text be a part, in any case.'),
  hasText: filledText.optional().describe('Text that it has somewhere inside, such as a row of a table.'),
  near: filledText.optional().describe('The whole of a text in the same row, card or group.'),
  after: filledText.optional().describe('The whole of the text that comes right before it.'),
  nth: z
    .int()
    .min(1)
    .optional()
    .describe('Its position among the matches, from 1. For twins that nothing else tells apart.'),
  get within() {
    return target.optional();
  },
})
  .check(exactlyOne('role', 'label', 'placeholder', 'text', 'testId', 'css', 'frame'))
  .refine(({ name, role }) => name === undefined || role !== undefined, '"name" goes with "role".')
  .refine(({ src, frame }) => src === undefined || frame === true, '"src" goes with "frame: true".')
  .refine(({ near, after }) => near === undefined || after === undefined, 'give only one of: near, after.')
  .meta({ id: 'locator' });

export const target: z.ZodType<Locator | string> = z
  .union([z.string(), locator])
  .meta({ id: 'target', description: 'An element of the mapping, as page.element, or a locator.' });

/** Describes a locator, as in `button "Save" in dialog`. */
export function describeLocator({ within, ...own }: Locator): string {
  const { role, name, hasText, near, after, nth, src, partial: _, ...rest } = own;
  const [kind, value] = Object.entries(rest)[0] ?? [];
  const quoted = (word: string, text: unknown): string => (text && text !== true ? `${word} "${text}"` : '');
  const what = role ? role + quoted('', name) : (kind === 'testId' ? 'test id' : kind) + quoted('', value);
  const narrowed = quoted(' from', src) + quoted(' with', hasText) + quoted(' near', near) + quoted(' after', after);
  const scope = typeof within === 'object' ? describeLocator(within) : within;
  return `${what}${narrowed}${nth ? ` number ${nth}` : ''}${scope ? ` in ${scope}` : ''}`;
}
