import type { AuditEntry } from '@ainventory/contract';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Empty, Loading, Notice } from '../ui/states.tsx';
import { EntryList } from './entry-list.tsx';
import { useEntries } from './use-entries.ts';

interface HistoryProps {
  /** The query of `GET /api/audit`. */
  filter: Record<string, string>;
  /** Shows the first page only. */
  isExcerpt?: boolean;
  action?: (entry: AuditEntry, all: AuditEntry[]) => ReactNode;
}

export function History({ filter, isExcerpt, action }: HistoryProps): ReactNode {
  const { entries, problem, loadMore } = useEntries(filter);
  if (problem) return <Notice>{problem}</Notice>;
  if (!entries) return <Loading />;
  if (entries.length === 0) return <Empty icon={SearchX} title="No changes found" />;
  return (
    <>
      <EntryList entries={entries} hidesItem={Boolean(filter.itemId)} action={action} />
      {loadMore && !isExcerpt && <Button onClick={loadMore}>Show older</Button>}
    </>
  );
}
