import { hasRole, type Role } from '@ainventory/contract';
import { Lock, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { AccountPage } from '../auth/account-page.tsx';
import { AuditPage } from '../history/audit-page.tsx';
import { DashboardPage } from '../items/dashboard-page.tsx';
import { EditItemPage } from '../items/edit-item-page.tsx';
import { ItemPage } from '../items/item-page.tsx';
import { ItemsPage } from '../items/items-page.tsx';
import { NewItemPage } from '../items/new-item-page.tsx';
import { OnboardPage } from '../onboard/onboard-page.tsx';
import { PlacePage } from '../places/place-page.tsx';
import { PlacesPage } from '../places/places-page.tsx';
import { ScanPage } from '../scan/scan-page.tsx';
import { useWorkspace } from '../store/workspace.ts';
import { SyncPage } from '../sync/sync-page.tsx';
import { Empty } from '../ui/states.tsx';
import { onDemand, usePreloading } from './on-demand.tsx';
import { Page } from './page.tsx';

/** Only these screens load on demand, because they are large. The others must open offline from the first moment. */
const AdminScreens = onDemand(async () => (await import('../admin/admin-screens.tsx')).AdminScreens);
const LabelsPage = onDemand(async () => (await import('../labels/labels-page.tsx')).LabelsPage);
const ImportPage = onDemand(async () => (await import('../import/import-page.tsx')).ImportPage);

export function Screens(): ReactNode {
  const { user } = useWorkspace();
  usePreloading();
  const only = (role: Role, screen: ReactNode): ReactNode =>
    hasRole(user.role, role) ? screen : <NoAccess needed={role} />;
  return (
    <Switch>
      <Route path="/" component={DashboardPage} />
      <Route path="/scan" component={ScanPage} />
      <Route path="/items" component={ItemsPage} />
      <Route path="/new-item">{only('member', <NewItemPage />)}</Route>
      <Route path="/items/:id">{({ id }) => <ItemPage id={id} />}</Route>
      <Route path="/items/:id/edit">{({ id }) => only('member', <EditItemPage id={id} />)}</Route>
      <Route path="/onboard/:id?">{({ id }) => only('member', <OnboardPage id={id} />)}</Route>
      <Route path="/places" component={PlacesPage} />
      <Route path="/places/:id">{({ id }) => <PlacePage key={id} id={id} />}</Route>
      <Route path="/import" component={ImportPage} />
      <Route path="/labels" component={LabelsPage} />
      <Route path="/audit" component={AuditPage} />
      <Route path="/sync" component={SyncPage} />
      <Route path="/account" component={AccountPage} />
      <Route path="/admin/:manager?">{({ manager }) => only('admin', <AdminScreens manager={manager} />)}</Route>
      <Route path="/login">
        <Redirect to="/" replace />
      </Route>
      <Route>
        <Page title="Not found">
          <Empty icon={SearchX} title="There is no such page" />
        </Page>
      </Route>
    </Switch>
  );
}

function NoAccess({ needed }: { needed: Role }): ReactNode {
  return (
    <Page title="No access">
      <Empty icon={Lock} title={`This page needs the ${needed} role`}>
        Ask an admin if you need it.
      </Empty>
    </Page>
  );
}
