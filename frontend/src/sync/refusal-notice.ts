import { useEffect, useState } from 'react';
import { useLocation } from 'wouter';
import { useOutbox } from '../store/workspace.ts';
import { showRefusal } from '../ui/toasts.tsx';
import { nameChanges } from './announce.ts';

/**
 * Tells the user of each change that the server refuses, on whichever screen is open by then. The notice
 * stays until it is dismissed or the Sync screen is opened. The sync badge counts refusals from before this page load.
 */
export function RefusalNotice(): null {
  const [path] = useLocation();
  const queue = useOutbox();
  const [seenIds, setSeenIds] = useState<Set<string>>();

  useEffect(() => {
    if (!queue) return;
    const failed = queue.entries.filter(({ state }) => state === 'failed');
    const markSeen = (): void => setSeenIds(new Set(failed.map(({ operation }) => operation.id)));
    const unseen = failed.filter(({ operation }) => !seenIds?.has(operation.id));
    // A retry can keep its id, so an entry that is no longer failed must also leave the seen ones.
    const isOutdated = seenIds?.size !== failed.length - unseen.length;
    if (!seenIds || (path === '/sync' && unseen.length > 0)) return markSeen();
    if (isOutdated && unseen.length === 0) return markSeen();
    if (unseen.length === 0) return;
    showRefusal({ text: `Not saved: ${nameChanges(unseen)}. ${unseen[0]?.failure?.reason}`, dismiss: markSeen });
    return () => showRefusal(undefined);
  }, [queue, seenIds, path]);
  return null;
}
