import type { Locator, Page } from '@playwright/test';

/** What all page objects share: locators by role and label, as a person finds things. */
export class Screen {
  protected readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get heading(): Locator {
    return this.page.getByRole('heading', { level: 1 });
  }

  /** An error that is shown in the page, not in a toast. */
  get problem(): Locator {
    return this.page.getByRole('main').getByRole('alert');
  }

  /** What a list shows when it is empty or still loading. */
  get placeholder(): Locator {
    return this.page.locator('main .state');
  }

  /** A banner that informs, and is no error. */
  get notice(): Locator {
    return this.page.locator('main .banner[role=status]');
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  link(name: string): Locator {
    return this.page.getByRole('link', { name, exact: true });
  }

  /** The entries of the list with this name. */
  rows(list: string): Locator {
    return this.page.getByRole('list', { name: list, exact: true }).getByRole('listitem');
  }

  /** The choices of the select with this label. */
  options(label: string): Locator {
    return this.field(label).getByRole('option');
  }

  /** Chooses one of a bar of radio buttons. */
  async pick(name: string): Promise<void> {
    await this.page.getByRole('radio', { name, exact: true }).check();
  }

  section(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  /** Types into fields, by their labels. */
  async fill(values: Record<string, string | number>): Promise<void> {
    for (const [label, value] of Object.entries(values)) await this.field(label).fill(String(value));
  }
}
