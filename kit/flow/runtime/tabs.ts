import type { Page } from '@playwright/test';

/** The tabs of a flow, and the one in which its steps run. A pop-up window counts as a tab. */
export class Tabs {
  /** This is called with the tab in which the steps go on, each time that it changes. */
  onChange: ((tab: Page) => void) | undefined;
  readonly #first: Page;
  /** The tabs in which steps have run, with the current one last. */
  #visited: Page[];

  constructor(first: Page) {
    this.#first = first;
    this.#visited = [first];
  }

  get page(): Page {
    return this.#visited.at(-1) ?? this.#first;
  }

  /** The open tabs in which no step has run. */
  get unvisited(): Page[] {
    return this.#openTabs().filter((tab) => !this.#visited.includes(tab));
  }

  async open(address: string, options?: { timeout?: number }): Promise<void> {
    const tab = await this.#first.context().newPage();
    await this.#enter(tab);
    try {
      await tab.goto(address, options);
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** Goes on in the first tab, in the one that the page has opened, or in the one at a URL. It waits for that tab. */
  async switchTo(wanted: 'first' | 'new' | RegExp, { timeout }: { timeout: number }): Promise<void> {
    const deadline = performance.now() + timeout;
    while (this.#matching(wanted).length === 0 && performance.now() < deadline)
      await new Promise((resolve) => setTimeout(resolve, 50));
    const [tab, second] = this.#matching(wanted);
    if (!tab || second) {
      const addresses = this.#openTabs().map((one) => `\n  ${one.url()}`);
      const what = wanted === 'new' ? 'new tab' : 'such tab';
      throw new Error(`There is ${tab ? 'more than one' : 'no'} ${what}. The open tabs are:${addresses.join('')}`);
    }
    await this.#enter(tab);
  }

  /** Carries out an action. A pop-up may close itself in answer to it, before Playwright has seen the action end. */
  async act(action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
    } catch (error) {
      const closedMeanwhile = /has been closed.*(performing \w+ action|elementHandle\.press)/s.test(String(error));
      if (!closedMeanwhile || this.page === this.#first || this.#first.isClosed()) throw error;
    }
  }

  /** Closes the current tab, unless it has closed itself, and goes back to the one before. */
  async close(): Promise<void> {
    if (this.page === this.#first) throw new Error('The first tab cannot be closed. Use switchTab before closeTab.');
    await this.page.close();
    this.#visited = this.#visited.filter((tab) => !tab.isClosed());
    await this.#enter(this.page);
  }

  async #enter(tab: Page): Promise<void> {
    this.#visited = [...this.#visited.filter((other) => other !== tab), tab];
    this.onChange?.(tab);
    await tab.bringToFront();
  }

  #matching(wanted: 'first' | 'new' | RegExp): Page[] {
    if (wanted === 'first') return [this.#first];
    return wanted === 'new' ? this.unvisited : this.#openTabs().filter((tab) => wanted.test(tab.url()));
  }

  #openTabs(): Page[] {
    return this.#first.context().pages();
  }
}
