import type { ReactNode } from 'react';
import { Workbox } from 'workbox-window';
import { Button } from '../ui/button.tsx';
import { Observable, useObservable } from '../ui/observable.ts';
import { loadNewestVersion } from './newest-version.ts';

const CHECK_EVERY_MS = 3_600_000;

const isOffered = new Observable(false);

/** The app also works where there is no service worker, as on plain HTTP, or where the browser refuses it. */
export function installServiceWorker(): void {
  if (!('serviceWorker' in navigator)) return;
  const worker = new Workbox('/sw.js');
  worker.addEventListener('waiting', () => {
    // Another tab may take the update, which removes the files of this tab's version.
    worker.addEventListener('controlling', ({ isUpdate }) => isUpdate && location.reload());
    isOffered.set(true);
  });
  worker.register({ immediate: true }).then(
    (registration) => setInterval(() => registration?.update().catch(() => {}), CHECK_EVERY_MS),
    () => {},
  );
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
