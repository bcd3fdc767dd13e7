import type { Locator } from '@playwright/test';
import { Screen } from './screen.ts';

/** A screen with an item's stock and the form that changes it. */
export class StockScreen extends Screen {
  get quantity(): Locator {
    return this.page.getByRole('status', { name: 'In stock' });
  }

  get amount(): Locator {
    return this.page.getByRole('textbox', { name: /amount/i });
  }

  choose(mode: 'Add' | 'Take' | 'Count' | 'Move' | 'Batch'): Promise<void> {
    return this.pick(mode);
  }

  /** `details` are by their labels, such as Recipient. */
  async adjustBy(delta: number, details?: Record<string, string>): Promise<void> {
    await this.choose(delta > 0 ? 'Add' : 'Take');
    if (details) {
      await this.page.getByText('Note, recipient, serial').click();
      await this.fill(details);
    }
    await this.confirm(Math.abs(delta));
  }

  async countAs(quantity: number): Promise<void> {
    await this.choose('Count');
    await this.confirm(quantity);
  }

  async confirm(amount: number | string): Promise<void> {
    await this.amount.fill(String(amount));
    await this.button('Confirm').click();
  }
}
