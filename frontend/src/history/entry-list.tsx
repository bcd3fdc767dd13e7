import { type AuditEntry, pathOf, sum } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useView } from '../store/workspace.ts';
import { formatDelta, formatQuantity, formatTime } from '../ui/format.ts';
import { detailsOf, explanationOf, titleOf } from './describe-entry.ts';

interface EntryListProps {
  entries: AuditEntry[];
  /** An item's own page leaves its name out. */
  hidesItem?: boolean;
  action?: (entry: AuditEntry, all: AuditEntry[]) => ReactNode;
}

export function EntryList({ entries, hidesItem, action }: EntryListProps): ReactNode {
  const catalog = useView((view) => view.catalog);

  /** A move is left out, because its details name both of its places. */
  function placeOf({ action, locationId }: AuditEntry): string | undefined {
    const path = catalog && ['stock.adjust', 'stock.count'].includes(action) && pathOf(locationId, catalog);
    return path ? `in ${path} ` : undefined;
  }

  return (
    <ul className="list" aria-label="Changes">
      {entries.map((entry) => (
        <li key={entry.id} className="row">
          <span className="grow">
            <strong>
              {titleOf(entry)}
              {entry.itemId && !hidesItem && (
                <>
                  {': '}
                  <Link href={`/items/${entry.itemId}`}>{entry.itemName}</Link>
                </>
              )}
            </strong>{' '}
            {placeOf(entry)}
            {entry.reversedBy && <span className="tag">Undone</span>}
            <span className="line">{detailsOf(entry).join(' · ')}</span>
            <span className="line">{explanationOf(entry)}</span>
            <span className="muted line">
              {entry.user} · {entry.late?.madeAt && `${formatTime(entry.late.madeAt)}, synced `}
              {formatTime(entry.at)}
            </span>
          </span>
          <Change entry={entry} />
          {action?.(entry, entries)}
        </li>
      ))}
    </ul>
  );
}

function Change({ entry: { before, after } }: { entry: AuditEntry }): ReactNode {
  if (before === null || after === null || before === after) return null;
  return (
    <span className="amount">
      {formatDelta(sum(after, -before))}
      <small className="line">
        {formatQuantity(before)} → {formatQuantity(after)}
      </small>
    </span>
  );
}
