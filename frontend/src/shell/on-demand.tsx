import { CloudOff } from 'lucide-react';
import { type ComponentType, lazy, type ReactNode, useEffect } from 'react';
import { useSyncStatus } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/states.tsx';
import { reloadIfPossible } from './newest-version.ts';
import { Page } from './page.tsx';

const PRELOAD_AFTER_MS = 5000;

const loaders: (() => Promise<unknown>)[] = [];

/** Returns a screen whose script is not part of the first load. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  loaders.push(load);
  return lazy(async () => ({ default: await load().catch(() => NotLoaded) }));
}

/**
 * Where no service worker keeps these screens, the page loads them soon after its start. They then also open offline,
 * and after an update of the server has removed their files.
 */
export function usePreloading(): void {
  const isOnline = useSyncStatus().state === 'online';
  useEffect(() => {
    if (!isOnline) return;
    const timer = setTimeout(() => {
      if (!navigator.serviceWorker?.controller) void Promise.allSettled(loaders.map((load) => load()));
    }, PRELOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isOnline]);
}

/** A browser may remember that a script has failed to load, so only a reload is sure to try again. */
function NotLoaded(): ReactNode {
  return (
    <Page title="Not loaded">
      <Empty icon={CloudOff} title="This screen needs a connection the first time">
        You can go on scanning and changing stock. Changes that wait on this device are kept.
        <Button onClick={reloadIfPossible}>Try again</Button>
      </Empty>
    </Page>
  );
}
