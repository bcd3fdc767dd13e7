import { hasRole, type User } from '@ainventory/contract';
import { useLiveQuery } from 'dexie-react-hooks';
import { createContext, use, useMemo } from 'react';
import { type Announcement, announce } from '../sync/announce.ts';
import { SyncEngine, type SyncStatus } from '../sync/sync-engine.ts';
import { httpTransport } from '../sync/transport.ts';
import { useObservable } from '../ui/observable.ts';
import { LocalDb, type Position } from './local-db.ts';
import { Outbox, type TimedDraft } from './outbox.ts';
import type { Queue } from './outbox-entry.ts';
import { View } from './view.ts';

/** What the screens of a signed-in user work with. */
export interface Workspace {
  user: User;
  canChange: boolean;
  db: LocalDb;
  outbox: Outbox;
  engine: SyncEngine;
  /**
   * The one way to change items or stock, and to tell the user how that went. It resolves with the ids of the
   * operations as soon as they are in the outbox, which is before the server has accepted them.
   */
  change(announcement: Announcement, ...drafts: TimedDraft[]): Promise<string[]>;
  query<T>(read: (view: View) => Promise<T> | T): Promise<T>;
}

export const db = new LocalDb();

/** A new name or role keeps the outbox and the engine, so that a sync and its messages go on. */
export function useOpenWorkspace(user: User): Workspace {
  const store = useMemo(() => openStore(user.id), [user.id]);
  return useMemo(() => ({ ...store, user, canChange: hasRole(user.role, 'member') }), [store, user]);
}

function openStore(userId: string): Omit<Workspace, 'user' | 'canChange'> {
  const outbox = new Outbox(db, userId);
  const engine = new SyncEngine(db, outbox, httpTransport(userId));
  return {
    db,
    outbox,
    engine,
    async change(announcement, ...drafts) {
      const added = await outbox.add(...drafts);
      announce(outbox, engine, added, announcement);
      engine.refresh();
      return added.map(({ operation }) => operation.id);
    },
    query: (read) => db.read(async () => read(await View.open(db, userId))),
  };
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);
export const QueueContext = createContext<Queue | undefined>(undefined);
export const PositionContext = createContext<Position | null | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error('This screen needs a signed-in user.');
  return workspace;
}

/** Runs again whenever what it read changes, also in another tab. Undefined until the first result. */
export function useView<T>(read: (view: View) => Promise<T> | T, dependencies: unknown[] = []): T | undefined {
  const workspace = useWorkspace();
  return useLiveQuery(() => workspace.query(read), [workspace, ...dependencies]);
}

export function useOutbox(): Queue | undefined {
  return use(QueueContext);
}

export function useSyncStatus(): SyncStatus {
  return useObservable(useWorkspace().engine.status);
}

/** How far the catalogue has been copied. It is null before the first copy, and undefined until it has been read. */
export function usePosition(): Position | null | undefined {
  return use(PositionContext);
}

/** Whether this device has had the whole catalogue. */
export function useIsComplete(): boolean {
  return usePosition()?.complete ?? false;
}
