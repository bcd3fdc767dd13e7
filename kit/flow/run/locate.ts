import type { Frame, FrameLocator, Locator, Page } from '@playwright/test';
import type { Target } from '../format/flow.ts';
import type { Locator as Written } from '../format/locator.ts';

export type Root = Page | Frame | FrameLocator | Locator;

/** Gives the text that a template stands for. */
export type Fill = (template: string) => string;

export type Located = Pick<Target, 'locator'> & { within?: Located };

/** Only what shows counts, as for a person. `hiddenToo` is for a file field, which is often hidden behind its label. */
export function locate(page: Page, { locator, within }: Located, fill: Fill, hiddenToo = false): Locator {
  return find(rootOf(page, within, fill), locator, fill, hiddenToo);
}

function rootOf(page: Page, within: Located | undefined, fill: Fill): Root {
  if (!within) return page;
  const element = locate(page, within, fill);
  return within.locator.frame ? element.contentFrame() : element;
}

export function find(root: Root, written: Omit<Written, 'within'>, fill: Fill, hiddenToo = false): Locator {
  const found = byKind(root, written, fill, hiddenToo);
  const narrowed = written.hasText === undefined ? found : found.filter({ hasText: fill(written.hasText) });
  // A role is only had by what shows.
  return hiddenToo || written.role ? narrowed : narrowed.visible();
}

function byKind(root: Root, written: Omit<Written, 'within'>, fill: Fill, includeHidden: boolean): Locator {
  const { role, name, label, placeholder, text, testId, css, frame = '' } = written;
  const exact = !written.partial;
  if (role)
    return root.getByRole(role, {
      ...(includeHidden && { includeHidden }),
      ...(name !== undefined && { name: fill(name), exact }),
    });
  if (label) return root.getByLabel(fill(label), { exact });
  if (placeholder) return root.getByPlaceholder(fill(placeholder), { exact });
  if (text) return root.getByText(fill(text), { exact });
  if (testId) return root.getByTestId(fill(testId));
  return root.locator(css ? `css=${fill(css)}` : frameSelector(fill(frame)));
}

export function frameSelector(name: string): string {
  const value = JSON.stringify(name);
  return `iframe:is([title=${value}], [name=${value}], [id=${value}])`;
}
