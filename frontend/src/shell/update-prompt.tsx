import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Observable, useObservable } from '../ui/observable.ts';
import { loadNewestVersion } from './newest-version.ts';

const CHECK_EVERY_MS = 3_600_000;

const isOffered = new Observable(false);

/** The app also works where there is no service worker, as on plain HTTP, or where the browser refuses it. */
export async function installServiceWorker(): Promise<void> {
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  const registration = await workers?.register('/sw.js').catch(() => undefined);
  if (!workers || !registration) return;

  const offer = (): void => {
    // The first version also waits for a moment, but replaces none.
    if (!registration.waiting || !workers.controller) return;
    // Another tab may take the update, which removes the files of this tab's version.
    workers.addEventListener('controllerchange', () => location.reload());
    isOffered.set(true);
  };
  const follow = (): void => {
    const next = registration.installing;
    next?.addEventListener('statechange', () => next.state === 'installed' && offer());
  };
  offer();
  follow();
  registration.addEventListener('updatefound', follow);
  setInterval(() => registration.update().catch(() => {}), CHECK_EVERY_MS);
}

/** A new version waits for a click, so that it never interrupts a count. */
export function UpdatePrompt(): ReactNode {
  const isWaiting = useObservable(isOffered);
  if (!isWaiting) return null;
  return (
    <div className="update card row" role="status">
      <span className="grow">A new version is ready.</span>
      <Button tone="primary" onClick={loadNewestVersion}>
        Update
      </Button>
      <Button onClick={() => isOffered.set(false)}>Later</Button>
    </div>
  );
}
