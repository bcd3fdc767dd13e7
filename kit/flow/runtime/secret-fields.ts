import type { Locator } from '@playwright/test';

/** The part of a DOM element that is used here. A project may be compiled without the types of the DOM. */
interface TextField {
  style: { setProperty(name: string, value: string): void };
  ownerDocument: { execCommand(command: string, ui: boolean, value: string): boolean };
}

/** Types a secret so that no report or picture shows it. Playwright's `fill` would put it into its step's title. */
export async function fillSecret(field: Locator, secret: string, options?: { timeout?: number }): Promise<void> {
  await field.clear(options);
  const handle = await field.elementHandle(options);
  await handle.focus();
  const isTyped = await handle.evaluate((element: TextField, text) => {
    element.style.setProperty('-webkit-text-security', 'disc');
    return element.ownerDocument.execCommand('insertText', false, text);
  }, secret);
  if (!isTyped) throw new Error('A secret can be typed only into a field for text.');
}
