import { type AuditEntry, itemRecord, type Label, type LookupReply, parseLabel } from '@ainventory/contract';
import { api, messageOf, Unreachable } from '../api/client.ts';
import { lookUp } from '../store/queries.ts';
import type { ShownItem } from '../store/view.ts';
import type { Workspace } from '../store/workspace.ts';

/** A scan must not hang on a bad connection: after this, the device's own catalogue has the last word. */
const SERVER_TIMEOUT_MS = 3000;

/** What a scan turned out to be. */
export interface Identified {
  code: string;
  label: Label;
  items: ShownItem[];
  locationId?: string;
  /** Earlier changes that have the code as their serial, recipient or note. */
  entries?: AuditEntry[];
  /**
   * This is set when the device does not know the code and the server gave no answer, so an item may have it after all.
   */
  unchecked?: {
    cause: string;
    /** The connection is down and the device has the whole catalogue, so work goes on as offline. */
    isOffline: boolean;
  };
}

export type UnknownCode = Pick<Identified, 'code' | 'unchecked'>;

export function isKnown({ items, locationId }: Identified): boolean {
  return items.length > 0 || locationId !== undefined;
}

export async function identifyOnDevice({ query }: Workspace, code: string): Promise<Identified> {
  const { items, label, location } = await query((view) => lookUp(view, code));
  return { code, label, items, locationId: location?.id };
}

/** Tries each reading of a scan on the device, then on the server, which also has the newest items and the history. */
export async function identify(workspace: Workspace, readings: string[]): Promise<Identified> {
  const { engine, db } = workspace;
  for (const code of readings) {
    const found = await identifyOnDevice(workspace, code);
    if (isKnown(found)) return found;
  }

  const [first = ''] = readings;
  const unknown = { code: first, label: parseLabel(first), items: [] };
  for (const code of readings) {
    let reply: LookupReply;
    try {
      if (engine.status.get().state === 'offline') throw new Unreachable();
      const options = { retry: false, timeoutMs: SERVER_TIMEOUT_MS };
      reply = await api<LookupReply>('GET', `/api/lookup?${new URLSearchParams({ code })}`, options);
    } catch (error) {
      const isOffline = error instanceof Unreachable && Boolean((await db.position())?.complete);
      return { ...unknown, unchecked: { cause: messageOf(error), isOffline } };
    }
    const { label, location, entries } = reply;
    const items = reply.items.map((item) => ({ ...item, hasPending: false }));
    const found = { code, label, items, locationId: location?.id, entries };
    if (!isKnown(found)) continue;
    await db.addMissing(items.map((item) => itemRecord.parse(item)));
    engine.refresh();
    return found;
  }
  return unknown;
}

/** Two codes can be on one box if they lead to the same item, and do not give different serials or lots. */
export function isSamePiece(one: Identified, other: Identified): boolean {
  const differs = (fact: 'serial' | 'lot'): boolean =>
    Boolean(one.label[fact] && other.label[fact]) && one.label[fact] !== other.label[fact];
  if (one.locationId || other.locationId || differs('serial') || differs('lot')) return false;
  return one.items.some(({ id }) => other.items.some((item) => item.id === id));
}
