import type { AuditEntry } from '@ainventory/contract';
import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ShownItem } from '../store/view.ts';
import { useOutbox, useSyncStatus, useView, useWorkspace } from '../store/workspace.ts';
import { EntrySummary } from '../sync/entry-summary.tsx';
import { Button } from '../ui/button.tsx';
import { titleOf } from './describe-entry.ts';
import { History } from './history.tsx';
import { isCountedSince, reversalOf } from './reversal.ts';

export function ItemHistory({ item }: { item: ShownItem }): ReactNode {
  const { canChange, change } = useWorkspace();
  /** These entries were undone on this screen, which the server's log may not show yet. */
  const [undone, setUndone] = useState<number[]>([]);
  const queued = useOutbox()?.entries.map(({ operation }) => 'reverses' in operation && operation.reverses);
  const catalog = useView((view) => view.catalog);
  if (!item.revision) return <p className="muted">This item has not been sent yet.</p>;

  function undoButton(entry: AuditEntry, all: AuditEntry[]): ReactNode {
    const reversal = !undone.includes(entry.id) && !queued?.includes(entry.id) && reversalOf(entry, item);
    if (!reversal || !catalog || isCountedSince(entry, all, catalog)) return <span className="spacer" />;
    const undo = async (): Promise<void> => {
      await change({ done: `Undone · ${item.name}` }, reversal);
      setUndone([...undone, entry.id]);
    };
    return <Button icon={Undo2} tone="quiet" label={`Undo: ${titleOf(entry)}`} onClick={undo} />;
  }

  return (
    <>
      <UnsentChanges item={item} />
      <History filter={{ itemId: item.id, limit: '20' }} action={canChange ? undoButton : undefined} />
    </>
  );
}

/** Offline, the device still knows its own changes of the item. They are listed newest first, as in the history. */
function UnsentChanges({ item }: { item: ShownItem }): ReactNode {
  const isOffline = useSyncStatus().state === 'offline';
  const catalog = useView((view) => view.catalog);
  const ids = [item.id, ...item.aliases];
  const unsent = useOutbox()?.entries.filter(
    ({ state, operation }) => state !== 'failed' && 'itemId' in operation && ids.includes(operation.itemId),
  );
  if (!isOffline || !unsent?.length) return null;
  return (
    <div>
      <span className="tag">Not sent</span>
      <ul className="list" aria-label="Not sent">
        {unsent.toReversed().map((entry) => (
          <li key={entry.key}>
            <EntrySummary entry={entry} catalog={catalog} />
          </li>
        ))}
      </ul>
    </div>
  );
}
