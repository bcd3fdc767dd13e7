import type { AuditEntry, AuditPage } from '@ainventory/contract';
import { useEffect, useState } from 'react';
import { api, messageOf } from '../api/client.ts';
import { usePosition, useSyncStatus } from '../store/workspace.ts';

export interface Entries {
  entries?: AuditEntry[];
  problem?: string;
  /** This is undefined on the last page. */
  loadMore?: () => Promise<void>;
}

/** Reads the audit log from the server page by page, and again whenever the catalogue changes. */
export function useEntries(filter: Record<string, string>): Entries {
  const isOffline = useSyncStatus().state === 'offline';
  const position = usePosition();
  const revision = position === null ? 0 : position?.cursor;
  const url = `/api/audit?${new URLSearchParams(filter)}`;
  const [state, setState] = useState<Partial<AuditPage> & { problem?: string }>({});

  useEffect(() => {
    if (isOffline || revision === undefined) return;
    const left = new AbortController();
    api<AuditPage>('GET', url, { signal: left.signal }).then(
      setState,
      (error) => left.signal.aborted || setState({ problem: messageOf(error) }),
    );
    return () => left.abort();
  }, [url, isOffline, revision]);

  async function loadMore(): Promise<void> {
    const { entries, next } = await api<AuditPage>('GET', `${url}&cursor=${state.next}`);
    setState((present) => (present === state ? { entries: [...(state.entries ?? []), ...entries], next } : present));
  }

  if (isOffline) return { problem: 'The history needs a connection.' };
  return { entries: state.entries, problem: state.problem, loadMore: state.next ? loadMore : undefined };
}
