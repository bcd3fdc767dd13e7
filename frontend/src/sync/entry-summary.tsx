import { pathOf, placeMeant } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { LocalCatalog } from '../store/local-catalog.ts';
import type { Entry } from '../store/outbox-entry.ts';
import { formatTime } from '../ui/format.ts';
import { describeOperation } from './describe-operation.ts';

export function EntrySummary({ entry, catalog }: { entry: Entry; catalog: LocalCatalog | undefined }): ReactNode {
  const { subject, operation, state, waitsForCount } = entry;
  const place = operation.type.startsWith('stock.') && catalog && pathOf(placeMeant(entry) ?? null, catalog);
  const wait = state === 'held' && `waits for a failed ${waitsForCount === undefined ? 'change' : 'count'}`;
  return (
    <div className="row">
      <div className="grow">
        <strong>{'itemId' in operation ? <Link href={`/items/${operation.itemId}`}>{subject}</Link> : subject}</strong>
        <p className="muted">{[describeOperation(operation), place, wait].filter(Boolean).join(' · ')}</p>
      </div>
      <span className="muted when">{formatTime(operation.at)}</span>
    </div>
  );
}
