import { type AuditEntry, type Catalog, pathOf } from '@ainventory/contract';
import { formatDelta, formatQuantity, formatTime } from '../ui/format.ts';
import { nameOfField } from './field-names.ts';

const EVENTS: Record<string, string> = {
  'session.start': 'Signed in',
  'session.revoke': 'Signed someone out',
  'user.create': 'Added a user',
  'user.update': 'Edited a user',
  'user.block': 'Blocked a user',
  'user.unblock': 'Unblocked a user',
  'user.role': 'Changed a role',
  'user.password': 'Changed a password',
  'user.delete': 'Deleted a user',
  'settings.ai': 'Changed the AI settings',
  'settings.directory': 'Changed the LDAP settings',
  'settings.signIn': 'Changed the sign-in settings',
  'category.create': 'Added a category',
  'category.rename': 'Renamed a category',
  'category.delete': 'Deleted a category',
  'settings.backups': 'Changed the backup settings',
  'database.backup': 'Took a backup',
  'database.backupFailed': 'A backup failed',
  'database.deleteBackup': 'Deleted a backup',
  'database.restore': 'Restored a backup',
  'location.create': 'Added a place',
  'location.update': 'Edited a place',
  'location.merge': 'Place merged',
  'location.remove': 'Place removed',
  'item.create': 'Created',
  'item.update': 'Edited',
  'item.delete': 'Removed',
  'item.merge': 'Merged',
  'barcode.add': 'Barcode added',
  'barcode.remove': 'Barcode removed',
};

export function titleOf({ action, before, after, changes, reverses, late }: AuditEntry): string {
  if (reverses) return 'Undid a change';
  const amount = late?.amount === undefined ? '' : ` ${formatQuantity(Math.abs(late.amount))}`;
  if (action === 'stock.adjust')
    return ((late?.amount ?? Number(after) - Number(before)) > 0 ? 'Added' : 'Taken') + amount;
  if (action === 'stock.count')
    return changes.counted ? `Counted ${formatQuantity(Number(changes.counted.after))}` : `Counted${amount}`;
  if (action === 'stock.move') return `Moved ${formatQuantity(Number(changes.moved?.after))}`;
  if (action === 'item.archive') return changes.archived?.after ? 'Archived' : 'Brought back';
  return EVENTS[action] ?? action;
}

/** Says where a change of stock happened. Stock that has no place gets no words, except at one end of a move. */
export function placeOf({ action, locationId, changes }: AuditEntry, catalog: Catalog): string | undefined {
  if (action === 'stock.move')
    return `from ${changes.place?.before ?? 'no place'} to ${changes.place?.after ?? 'no place'}`;
  const path = ['stock.adjust', 'stock.count', 'item.create'].includes(action) && pathOf(locationId, catalog);
  return path ? `in ${path}` : undefined;
}

/** Says when a change was made, and when the server got it if that was later. */
export function timeOf({ at, late }: AuditEntry): string {
  const arrived = formatTime(at);
  if (!late?.madeAt) return late?.offline ? `synced ${arrived}` : arrived;
  const made = formatTime(late.madeAt);
  if (late.madeAfter) return `between ${formatTime(late.madeAfter)} and ${made}, synced ${arrived}`;
  return made === arrived ? made : `${made}, synced ${arrived}`;
}

/** Lists an entry's recipient, serial, lot, expiry and note, and the old and new values of an edit. */
export function detailsOf({ action, changes, note, recipient, serial, lot, expiry }: AuditEntry): string[] {
  const inTitle = action === 'stock.move' ? ['place', 'placeId', 'moved'] : ['archived', 'counted'];
  const shown = action === 'item.create' ? [] : Object.entries(changes).filter(([field]) => !inTitle.includes(field));
  const edits = shown.map(([field, { before, after }]) => {
    const [old, next] = [textOf(before), textOf(after)];
    const values = !old ? [next || 'none'] : action.endsWith('.delete') ? [old] : [old, next || 'none'];
    return `${nameOfField(field)}: ${values.join(' → ')}`;
  });
  const parts = [
    recipient && `to ${recipient}`,
    serial && `serial ${serial}`,
    lot && `lot ${lot}`,
    expiry && `expires ${expiry}`,
    note,
  ];
  return [...parts.filter((part) => part !== null), ...edits];
}

/** Explains why a late change had another effect than its title says. */
export function explanationOf({ action, before, after, late }: AuditEntry): string | undefined {
  const { countedBy, changedSince, replaced } = late ?? {};
  if (countedBy && action === 'stock.move')
    return `A later count by ${countedBy} already includes this move, so the counted place did not change.`;
  if (countedBy && action === 'stock.count') return `No stock moved: ${countedBy} counted again later.`;
  if (countedBy && before === after) return `No stock moved: a later count by ${countedBy} already includes this.`;
  if (changedSince) return `Later changes of ${formatDelta(changedSince)} stay on top of this count.`;
  return replaced?.map(({ field, by }) => `The ${field} stays as ${by} changed it later.`).join(' ');
}

function textOf(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return (Array.isArray(value) ? value.join('; ') : String(value ?? '')).slice(0, 80);
}
