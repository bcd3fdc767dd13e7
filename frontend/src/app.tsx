import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { LoginPage } from './auth/login-page.tsx';
import { useSession } from './auth/session.ts';
import { SetupPage } from './auth/setup-page.tsx';
import { ErrorBoundary } from './shell/error-boundary.tsx';
import { SignedIn } from './shell/signed-in.tsx';
import { UpdatePrompt } from './shell/update-prompt.tsx';
import { Loading } from './ui/states.tsx';
import { Toasts } from './ui/toasts.tsx';

export function App(): ReactNode {
  return (
    <>
      <ErrorBoundary>
        <Screen />
      </ErrorBoundary>{' '}
      <UpdatePrompt />
      <Toasts />
    </>
  );
}

/** The login screen opens in place of the page that was asked for, so signing in returns to it. */
function Screen(): ReactNode {
  const session = useSession();
  const [path] = useLocation();
  if (path === '/setup') return <SetupPage />;
  if (session.status === 'checking') return <Loading />;
  if (session.status === 'signed-out') return <LoginPage notice={session.notice} />;
  return <SignedIn key={session.user.id} user={session.user} />;
}
