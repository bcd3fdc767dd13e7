import { api } from '../api/client.ts';

/** Without a service worker and a connection, a reload would leave only the browser's error page. This throws instead. */
export async function reloadIfPossible(): Promise<void> {
  if (!navigator.serviceWorker?.controller) await api('GET', '/api/setup', { retry: false });
  location.reload();
}

/** Reloads with the version that the server has now. The queue is in IndexedDB, which no update touches. */
export async function loadNewestVersion(): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration();
  await registration?.update();
  const next = registration?.installing ?? registration?.waiting;
  if (next) {
    await new Promise<void>((resolve) => {
      const advance = (): void => {
        if (next.state === 'installed') next.postMessage({ type: 'SKIP_WAITING' });
        if (next.state === 'activated' || next.state === 'redundant') resolve();
      };
      next.addEventListener('statechange', advance);
      advance();
    });
  }
  location.reload();
}
