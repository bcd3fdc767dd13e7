import { expect, type Locator } from '@playwright/test';
import { Screen } from './screen.ts';

/** The frame around every screen of a signed-in user. */
export class Shell extends Screen {
  get syncBadge(): Locator {
    return this.page.getByRole('link', { name: /^Sync:/ });
  }

  /** Shows that other people's changes wait on the device. */
  get othersBadge(): Locator {
    return this.page.getByRole('link', { name: /^Waiting on this device/ });
  }

  get toast(): Locator {
    return this.section('Notifications');
  }

  get errorToast(): Locator {
    return this.toast.getByRole('alert');
  }

  /** On the dashboard: who is signed in, and in which role. */
  get identity(): Locator {
    return this.page.getByText(/^Signed in as/);
  }

  get content(): Locator {
    return this.page.getByRole('main');
  }

  tab(name: 'Home' | 'Items' | 'Scan' | 'Photo' | 'Admin'): Locator {
    return this.page.getByRole('navigation').getByRole('link', { name });
  }

  /** Loads a screen, and waits until the device has the catalogue. */
  async open(path = '/'): Promise<void> {
    await this.page.goto(path);
    await expect(this.syncBadge).toHaveText('Up to date');
  }

  /** Moves to another screen as a link does, without loading the app again. */
  async goTo(path: string): Promise<void> {
    await this.page.evaluate(`history.pushState(null, '', ${JSON.stringify(path)})`);
  }

  /** Makes the app ask the server now, as it does when the network comes back. */
  async refresh(): Promise<void> {
    await this.page.evaluate("dispatchEvent(new Event('online'))");
  }

  /**
   * Goes offline after one more answer of the server. A device knows the server's time only to within a round trip, so
   * this makes what it has begun certainly earlier than whatever reaches the server next.
   */
  async goOfflineAfterContact(): Promise<void> {
    const asked = this.page.waitForRequest(/\/api\/changes/);
    await this.refresh();
    await (await (await asked).response())?.finished();
    await this.page.context().setOffline(true);
  }

  async openAccount(): Promise<void> {
    await this.page.getByRole('link', { name: /^Account of/ }).click();
  }

  async signOut(): Promise<void> {
    await this.openAccount();
    await this.button('Sign out').click();
    await expect(this.heading).toHaveText('Sign in');
  }

  /** Waits until the service worker has stored the app. The test must allow service workers. */
  async untilInstalled(): Promise<void> {
    await this.page.evaluate(`navigator.serviceWorker.controller ? true :
      new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', () => resolve(true)))`);
  }
}
