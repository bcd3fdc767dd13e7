import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactNode } from 'react';
import { PositionContext, QueueContext, type Workspace, WorkspaceContext } from './workspace.ts';

/** Many parts of a screen show the queue and the state of the catalogue, so these are read once for all of them. */
export function WorkspaceProvider({ workspace, children }: { workspace: Workspace; children: ReactNode }): ReactNode {
  const { db, outbox } = workspace;
  const queue = useLiveQuery(() => outbox.read(), [outbox]);
  const position = useLiveQuery(async () => (await db.position()) ?? null, [db]);
  return (
    <WorkspaceContext value={workspace}>
      <QueueContext value={queue}>
        <PositionContext value={position}>{children}</PositionContext>
      </QueueContext>
    </WorkspaceContext>
  );
}
