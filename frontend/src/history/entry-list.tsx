import { type AuditEntry, sum } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { formatDelta, formatQuantity, formatTime } from '../ui/format.ts';
import { detailsOf, explanationOf, titleOf } from './describe-entry.ts';

interface EntryListProps {
  entries: AuditEntry[];
  /** On an item's own page. */
  hidesItem?: boolean;
  action?: (entry: AuditEntry) => ReactNode;
}

export function EntryList({ entries, hidesItem, action }: EntryListProps): ReactNode {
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
            {entry.reversedBy && <span className="tag">Undone</span>}
            <span className="line">{detailsOf(entry).join(' · ')}</span>
            <span className="line">{explanationOf(entry)}</span>
            <span className="muted line">
              {entry.user} · {entry.late?.madeAt && `${formatTime(entry.late.madeAt)}, synced `}
              {formatTime(entry.at)}
            </span>
          </span>
          <Change entry={entry} />
          {action?.(entry)}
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
