import type { Locator } from '@playwright/test';
import { Screen } from './screen.ts';

export class ImportPage extends Screen {
  get preview(): Locator {
    return this.section('Preview');
  }

  /** What the preview says beside its lists, without its errors. */
  get notices(): Locator {
    return this.page.getByRole('main').getByRole('status');
  }

  get overwrite(): Locator {
    return this.field('Overwrite quantities with those in the file');
  }

  async undo(fileName: string): Promise<void> {
    await this.button(`Undo the import: ${fileName}`).click();
    await this.button('Undo the import').click();
  }

  entries(
    list: 'Counts' | 'Changes' | 'Errors' | 'Warnings' | 'Conflicts' | 'Past imports' | 'Left as it is',
  ): Locator {
    return this.page.getByRole('list', { name: list }).getByRole('listitem');
  }

  async choose(name: string, content: string | Buffer): Promise<void> {
    await this.field('Choose a file').setInputFiles({
      name,
      mimeType: 'application/octet-stream',
      buffer: Buffer.from(content),
    });
  }

  async settle(conflict: string, choice: 'Keep stored' | 'Use the file'): Promise<void> {
    await this.page.getByRole('radiogroup', { name: conflict }).getByRole('radio', { name: choice }).check();
  }

  /** Clicks an export's link, and returns the path of the download. */
  async export(link: 'Export for Excel' | 'Export as CSV'): Promise<string> {
    const download = this.page.waitForEvent('download');
    await this.page.getByRole('link', { name: link }).click();
    return (await download).path();
  }
}
