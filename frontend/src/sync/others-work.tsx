/* On a shared device, these show that changes and photos of other people wait on it. */

import { useLiveQuery } from 'dexie-react-hooks';
import { Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { isPhotoDbUsed, photoDb, usePhotoQueue } from '../onboard/photo-queue.ts';
import { Section } from '../shell/page.tsx';
import { type LeftWork, readOthersWork } from '../store/others-work.ts';
import { db, useView, useWorkspace } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { count } from '../ui/format.ts';
import { useObservable } from '../ui/observable.ts';
import { Notice } from '../ui/states.tsx';
import { EntrySummary } from './entry-summary.tsx';

const MOST_SHOWN = 50;

export function useOthersWork(ownId?: string): LeftWork[] {
  const photos = useObservable(isPhotoDbUsed) ? photoDb : undefined;
  return useLiveQuery(() => readOthersWork(db, photos, ownId), [photos, ownId]) ?? [];
}

function describe({ name, entries, photos }: LeftWork): string {
  const parts = [entries.length > 0 && count(entries.length, 'change'), photos > 0 && count(photos, 'photo')];
  return `${parts.filter(Boolean).join(' and ')} of ${name}`;
}

function summarize(all: LeftWork[]): string {
  return `Waiting on this device: ${all.map(describe).join(', ')}`;
}

/** For the sign-in screen. */
export function OthersNotice(): ReactNode {
  const all = useOthersWork();
  return all.length > 0 && <Notice>{summarize(all)}. Nothing is sent until its owner signs in here.</Notice>;
}

/** For the top bar. */
export function OthersBadge(): ReactNode {
  const all = useOthersWork(useWorkspace().user.id);
  if (all.length === 0) return null;
  return (
    <Link href="/sync" className="sync-badge others warn" aria-label={summarize(all)} title={summarize(all)}>
      <Users aria-hidden />
      {all.reduce((sum, { entries, photos }) => sum + entries.length + photos, 0)}
    </Link>
  );
}

/** For the Sync screen. */
export function OthersSections(): ReactNode {
  return useOthersWork(useWorkspace().user.id).map((work) => <WorkSection key={work.userId} work={work} />);
}

function WorkSection({ work }: { work: LeftWork }): ReactNode {
  const { userId, name, entries } = work;
  const { user, outbox, engine } = useWorkspace();
  const photos = usePhotoQueue();
  const catalog = useView((view) => view.catalog);
  const [asked, setAsked] = useState<'take-over' | 'discard'>();
  const close = (): void => setAsked(undefined);

  async function takeOver(): Promise<void> {
    await outbox.takeOver(userId);
    await photos.takeOver(userId);
    engine.refresh();
  }

  async function discard(): Promise<void> {
    await outbox.discardAllOf(userId);
    await photoDb.photos.where({ userId }).delete();
  }

  return (
    <Section title={`Waiting for ${name}`}>
      <p className="muted">
        This device holds {describe(work)}, to be sent when they sign in here. If they no longer can, an admin can take
        over.
      </p>
      {entries.length > 0 && (
        <ul className="list">
          {entries.slice(0, MOST_SHOWN).map((entry) => (
            <li key={entry.key}>
              <EntrySummary entry={entry} catalog={catalog} />
            </li>
          ))}
        </ul>
      )}
      {entries.length > MOST_SHOWN && <p className="muted">And {count(entries.length - MOST_SHOWN, 'more change')}.</p>}
      {user.role === 'admin' && (
        <div className="actions">
          <Button onClick={() => setAsked('take-over')}>Take over</Button>
          <Button onClick={() => setAsked('discard')}>Discard all</Button>
          {asked === 'take-over' && (
            <FormDialog
              title={`Take over ${describe(work)}?`}
              action="Send as mine"
              onSubmit={takeOver}
              onClose={close}
            >
              <p>The history will name you. Each change keeps the time at which it was made.</p>
            </FormDialog>
          )}
          {asked === 'discard' && (
            <FormDialog
              title={`Discard ${describe(work)}?`}
              action="Discard"
              destructive
              onSubmit={discard}
              onClose={close}
            >
              <p>Nothing of this will reach the server, and you cannot undo that.</p>
            </FormDialog>
          )}
        </div>
      )}
    </Section>
  );
}
