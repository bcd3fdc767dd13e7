import type { Locator } from '@playwright/test';
import { Screen } from './screen.ts';

export class SyncPage extends Screen {
  get pending(): Locator {
    return this.section('Pending').getByRole('listitem');
  }

  get failed(): Locator {
    return this.section('Failed').getByRole('listitem');
  }

  get setAside(): Locator {
    return this.section('Set aside').getByRole('listitem');
  }

  /** The subject and the description of each change in a list, without its time. */
  changesIn(title: string): Locator {
    return this.section(title).getByRole('listitem').locator('.grow');
  }

  /** Presses one of the buttons of the failed change that has this text. */
  async settle(text: string, choice: string): Promise<void> {
    await this.failed.filter({ hasText: text }).getByRole('button', { name: choice, exact: true }).click();
  }

  async syncNow(): Promise<void> {
    await this.open();
    await this.button('Sync now').click();
  }

  /** Through the badge, so that it works offline. */
  async open(): Promise<void> {
    await this.page.getByRole('link', { name: /^Sync:/ }).click();
  }
}
