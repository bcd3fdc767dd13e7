import type { Locator } from '@playwright/test';
import { Screen } from './screen.ts';

export class AdminPage extends Screen {
  get managers(): Locator {
    return this.page.getByRole('list', { name: 'Managers' }).getByRole('heading');
  }

  get people(): Locator {
    return this.section('People').getByRole('listitem');
  }

  get dialog(): Locator {
    return this.page.getByRole('dialog').or(this.page.getByRole('alertdialog'));
  }

  get categories(): Locator {
    return this.page.getByRole('list', { name: 'Categories' }).getByRole('listitem');
  }

  /** The title, the paragraphs and the buttons of the open dialog. */
  get dialogTexts(): Locator {
    return this.dialog.locator('h2, p, button');
  }

  person({ name }: { name: string }): Locator {
    return this.people.filter({ hasText: name });
  }

  category(name: string): Locator {
    return this.categories.filter({ hasText: name });
  }

  async open(manager: '' | 'identity' | 'ai' | 'ldap' | 'database' | 'categories' = ''): Promise<void> {
    await this.page.goto(`/admin/${manager}`);
  }

  /** Fills in the open dialog, and presses its button. */
  async confirm(button: string, values: Record<string, string> = {}): Promise<void> {
    await this.fill(values);
    await this.dialog.getByRole('button', { name: button, exact: true }).click();
  }

  async test(values: Record<string, string | number>): Promise<void> {
    await this.fill(values);
    await this.button('Test').click();
  }

  async save(values: Record<string, string | number> = {}): Promise<void> {
    await this.fill(values);
    await this.button('Save').click();
  }
}
