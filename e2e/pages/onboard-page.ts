import type { Locator } from '@playwright/test';
import type { FilePayload } from '../utils/images.ts';
import { Screen } from './screen.ts';

export class OnboardPage extends Screen {
  get photo(): Locator {
    return this.page.getByRole('img', { name: 'What you photographed' });
  }

  /** Names the provider that answered. */
  get source(): Locator {
    return this.page.getByText(/^Read by/);
  }

  /** The photos that wait on this device. */
  get tray(): Locator {
    return this.section('Your photos').getByRole('link');
  }

  get queuedNotice(): Locator {
    return this.page.getByText('The photo is queued on this device');
  }

  /** What can be done with the open photo. */
  get choices(): Locator {
    return this.page.getByRole('main').locator('.actions').locator('a, button');
  }

  suggestion(number: number): Locator {
    return this.page.getByRole('region', { name: `Suggestion ${number} of` });
  }

  /** A phone opens its camera for this field, and hands the page the file. */
  async startPhoto(photo: FilePayload): Promise<void> {
    await this.field('Take a photo').setInputFiles(photo);
  }

  /** Ends when the extraction has, well or badly. */
  async takePhoto(photo: FilePayload): Promise<void> {
    await this.startPhoto(photo);
    await this.untilRead();
  }

  async untilRead(): Promise<void> {
    await this.source.or(this.problem).waitFor();
  }

  async chooseFiles(photos: FilePayload[]): Promise<void> {
    await this.field('Choose files').setInputFiles(photos);
  }
}
