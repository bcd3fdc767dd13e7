import type { ElementHandle, Locator, Page } from '@playwright/test';

/** The part of a DOM element that is used here. A project may be compiled without the types of the DOM. */
interface TextField {
  value?: string;
  textContent: string | null;
  style: { setProperty(name: string, value: string): void };
  ownerDocument: { execCommand(command: string, ui: boolean, value: string): boolean };
}

const secretFields = new WeakMap<Page, ElementHandle[]>();

/** Types a secret so that no report or picture shows it. Playwright's `fill` would put it into its step's title. */
export async function fillSecret(field: Locator, secret: string, options?: { timeout?: number }): Promise<void> {
  await field.clear(options);
  const handle = await field.elementHandle(options);
  secretFields.set(field.page(), [...(secretFields.get(field.page()) ?? []), handle]);
  await handle.focus();
  const isTyped = await handle.evaluate((element: TextField, text) => {
    element.style.setProperty('-webkit-text-security', 'disc');
    return element.ownerDocument.execCommand('insertText', false, text);
  }, secret);
  if (!isTyped) throw new Error('A secret can be typed only into a field for text.');
}

/** Empties the fields that hold a secret. After a failure, Playwright saves an outline of the page with their values. */
export async function emptySecretFields(page: Page): Promise<void> {
  const empty = (element: Pick<TextField, 'value' | 'textContent'>): void => {
    element[element.value === undefined ? 'textContent' : 'value'] = '';
  };
  // A field of an earlier page is gone, and needs no emptying.
  await Promise.allSettled((secretFields.get(page) ?? []).splice(0).map((handle) => handle.evaluate(empty)));
}
