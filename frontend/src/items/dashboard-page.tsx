import { CircleCheck, PackageOpen, Plus, ScanLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { History } from '../history/history.tsx';
import { Page, Section } from '../shell/page.tsx';
import type { ShownItem, View } from '../store/view.ts';
import { useIsComplete, useView, useWorkspace } from '../store/workspace.ts';
import { LinkButton } from '../ui/button.tsx';
import { Empty, Loading } from '../ui/states.tsx';
import { AwaitingCatalog } from './awaiting-catalog.tsx';
import { ItemList } from './item-list.tsx';

const ROWS = 5;

export function DashboardPage(): ReactNode {
  const { user, canChange } = useWorkspace();
  const isComplete = useIsComplete();
  // The figures wait for the whole catalogue. Counting earlier would give wrong figures and slow the download.
  const overview = useView((view) => (isComplete ? overviewOf(view) : undefined), [isComplete]);

  return (
    <Page title="Dashboard" subtitle={`Signed in as ${user.name} (${user.role})`}>
      <div className="actions">
        <LinkButton href="/scan" icon={ScanLine} tone="primary">
          Scan a code
        </LinkButton>
        {canChange && (
          <LinkButton href="/new-item" icon={Plus}>
            New item
          </LinkButton>
        )}
      </div>
      {!overview && (
        <AwaitingCatalog>
          <Loading />
        </AwaitingCatalog>
      )}
      {overview?.items === 0 && (
        <Empty icon={PackageOpen} title="No items yet">
          {canChange
            ? 'Scan a barcode, take a photo, or type the first one in.'
            : 'They show here once a member adds them.'}
        </Empty>
      )}
      {overview && overview.items > 0 && (
        <>
          <div className="figures">
            <Figure href="/items" value={overview.items} label="Items" />
            <Figure href="/items?shelf=low" value={overview.low} label="Low stock" />
            <Figure href="/places" value={overview.locations} label="Places" />
          </div>
          <div className="columns">
            <Section title="Running low">
              {overview.low ? (
                <ItemList items={overview.firstLow} label="Running low" />
              ) : (
                <Empty icon={CircleCheck} title="Nothing is below its minimum" />
              )}
            </Section>
            <Section title="Latest changes" action={<Link href="/audit">Audit log</Link>}>
              <History filter={{ events: 'false', limit: String(ROWS) }} isExcerpt />
            </Section>
          </div>
        </>
      )}
    </Page>
  );
}

async function overviewOf(
  view: View,
): Promise<Record<'items' | 'low' | 'locations', number> & { firstLow: ShownItem[] }> {
  return {
    items: (await view.listings('all')).length,
    low: (await view.listings('low')).length,
    firstLow: await view.onShelf('low', ROWS),
    locations: view.catalog.locations().length,
  };
}

function Figure({ href, value, label }: { href: string; value: number; label: string }): ReactNode {
  return (
    <Link href={href} className="card figure">
      <strong>{value}</strong>
      <span className="muted">{label}</span>
    </Link>
  );
}
