import { readFile } from 'node:fs/promises';
import type { Locator } from '@playwright/test';
import { AdminPage } from './admin-page.ts';

export class DatabasePage extends AdminPage {
  /** Newest first. */
  get backups(): Locator {
    return this.section('Backups').getByRole('listitem');
  }

  override open(): Promise<void> {
    return super.open('database');
  }

  /** Clicks the one download link in a backup's row, or in a section. */
  async download(within: Locator): Promise<Buffer> {
    const started = this.page.waitForEvent('download');
    await within.getByRole('link', { name: /^Download/ }).click();
    return readFile(await (await started).path());
  }

  choose(backup: Locator): Promise<void> {
    return backup.getByRole('button', { name: /^Restore/ }).click();
  }

  chooseFile(name: string, buffer: Buffer): Promise<void> {
    return this.field('Restore from a file').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
  }

  async restore(backup: Locator): Promise<void> {
    await this.choose(backup);
    await this.button('Replace all data').click();
  }

  async restoreFile(name: string, buffer: Buffer): Promise<void> {
    await this.chooseFile(name, buffer);
    await this.button('Replace all data').click();
  }

  async delete(backup: Locator): Promise<void> {
    await backup.getByRole('button', { name: /^Delete/ }).click();
    await this.button('Delete').click();
  }
}
