import type { User } from '@ainventory/contract';
import { CircleUser } from 'lucide-react';
import { type ReactNode, Suspense, useEffect, useMemo, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { useRoleNotice } from '../auth/use-role-notice.ts';
import { PhotoQueue, PhotoQueueContext } from '../onboard/photo-queue.ts';
import { listenForWedge } from '../scan/listen-for-wedge.ts';
import { Scanner, ScannerContext } from '../scan/scanner.ts';
import { useOpenWorkspace } from '../store/workspace.ts';
import { WorkspaceProvider } from '../store/workspace-provider.tsx';
import { keepSyncing } from '../sync/keep-syncing.ts';
import { OthersBadge } from '../sync/others-work.tsx';
import { RefusalNotice } from '../sync/refusal-notice.ts';
import { SyncBadge } from '../sync/sync-badge.tsx';
import { hasUnsavedForm } from '../ui/form.tsx';
import { Loading } from '../ui/states.tsx';
import { toastError } from '../ui/toasts.tsx';
import { Brand } from './brand.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { InstallPrompt } from './install-prompt.tsx';
import { Navigation } from './navigation.tsx';
import { Screens } from './screens.tsx';

export function SignedIn({ user }: { user: User }): ReactNode {
  const workspace = useOpenWorkspace(user);
  const [scanner] = useState(() => new Scanner(workspace));
  useEffect(() => scanner.setWorkspace(workspace), [scanner, workspace]);
  const photos = useMemo(() => new PhotoQueue(user.id), [user.id]);
  const [path, navigate] = useLocation();
  useEffect(
    () =>
      listenForWedge((readings) => {
        if (hasUnsavedForm()) return toastError('Save or leave this form first. To scan into it, choose a text field.');
        if (location.pathname !== '/scan') navigate('/scan');
        void scanner.scan(...readings);
      }),
    [scanner, navigate],
  );
  useRoleNotice(user.role);
  useEffect(() => photos.start(), [photos]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new screen starts at its top, with fresh data
  useEffect(() => {
    scrollTo(0, 0);
    workspace.engine.refresh();
  }, [workspace.engine, path]);
  // The engine starts after the effect above, so that the first screen asks the server only once.
  useEffect(() => keepSyncing(workspace.engine), [workspace.engine]);

  return (
    <WorkspaceProvider workspace={workspace}>
      <RefusalNotice />
      <div className="shell">
        <header className="top-bar">
          <Brand />
          <OthersBadge />
          <SyncBadge />
          <Link href="/account" className="button quiet account" aria-label={`Account of ${user.name}`}>
            <CircleUser aria-hidden />
            <span>{user.name}</span>
          </Link>
        </header>
        <Navigation />
        <main className="content stack">
          <InstallPrompt />
          <ErrorBoundary key={path}>
            <Suspense fallback={<Loading />}>
              <ScannerContext value={scanner}>
                <PhotoQueueContext value={photos}>
                  <Screens />
                </PhotoQueueContext>
              </ScannerContext>
            </Suspense>
          </ErrorBoundary>
        </main>
      </div>
    </WorkspaceProvider>
  );
}
