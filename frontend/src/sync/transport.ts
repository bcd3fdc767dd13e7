import {
  type ChangesReply,
  PROTOCOL_VERSION,
  type RecheckReply,
  type SyncReply,
  type SyncRequest,
} from '@ainventory/contract';
import { api, apiEvents } from '../api/client.ts';
import type { Position } from '../store/local-db.ts';

export type Batch = Omit<SyncRequest, 'version' | 'userId'>;

export interface Transport {
  push(batch: Batch, signal?: AbortSignal): Promise<SyncReply>;
  recheck(batch: Batch, signal?: AbortSignal): Promise<RecheckReply>;
  pull(position: Pick<Position, 'epoch' | 'cursor'> | undefined, signal?: AbortSignal): Promise<ChangesReply>;
}

/** The engine has its own growing waits, so these calls are made once. */
export function httpTransport(userId: string): Transport {
  const post = <Reply>(path: string, batch: Batch, signal?: AbortSignal): Promise<Reply> =>
    api('POST', path, { body: { version: PROTOCOL_VERSION, userId, ...batch }, signal, retry: false });
  return {
    push: (batch, signal) => post('/api/sync?records=true', batch, signal),
    recheck: (batch, signal) => post('/api/recheck', batch, signal),
    async pull(position, signal) {
      const query = position ? `?epoch=${position.epoch}&cursor=${position.cursor}` : '';
      const reply = await api<ChangesReply>('GET', `/api/changes${query}`, { signal, retry: false });
      apiEvents.dispatchEvent(new CustomEvent('user', { detail: reply.user }));
      return reply;
    },
  };
}
