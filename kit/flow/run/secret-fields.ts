import type { ElementHandle, Locator } from '@playwright/test';

/** The little of the DOM that is used here, since the kit is compiled without its types. */
interface Field {
  value?: string;
  textContent: string | null;
  style: { setProperty(name: string, value: string): void };
  ownerDocument: { execCommand(command: string, ui: boolean, value: string): boolean };
}

/** Types secrets so that no report or picture shows them. */
export class SecretFields {
  #filled: ElementHandle[] = [];

  /** Playwright's `fill` would put the text into the title of its step. */
  async fill(field: Locator, secret: string, timeout: number): Promise<void> {
    await field.clear({ timeout });
    const handle = await field.elementHandle({ timeout });
    this.#filled.push(handle);
    await handle.focus();
    const isTyped = await handle.evaluate((element: Field, text) => {
      element.style.setProperty('-webkit-text-security', 'disc');
      return element.ownerDocument.execCommand('insertText', false, text);
    }, secret);
    if (!isTyped) throw new Error('A secret can be typed only into a field for text.');
  }

  /** After a failure, Playwright saves an outline of the page, with the value of each field. */
  async empty(): Promise<void> {
    const wipe = (element: Pick<Field, 'value' | 'textContent'>): void => {
      element[element.value === undefined ? 'textContent' : 'value'] = '';
    };
    // Most are gone with their page by now.
    await Promise.allSettled(this.#filled.splice(0).map((handle) => handle.evaluate(wipe)));
  }
}
