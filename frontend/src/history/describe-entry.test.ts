import { expect, test } from 'vitest';
import { formatTime } from '../ui/format.ts';
import { detailsOf, explanationOf, placeOf, timeOf, titleOf } from './describe-entry.ts';
import { nameOfField } from './field-names.ts';

const none = { note: null, recipient: null, serial: null, lot: null, expiry: null };

test.each([
  ['settings.directory', { enabled: [false, true], bindDn: ['', 'cn=a'] }, ['enabled: no → yes', 'bind DN: cn=a']],
  ['settings.directory', { adminGroups: [['cn=a', 'cn=b'], []] }, ['admin groups: cn=a; cn=b → none']],
  ['user.delete', { user: ['bob', null] }, ['user: bob']],
  [
    'category.delete',
    { category: ['Cables', null], itemsMovedTo: [null, 'Leads'] },
    ['category: Cables', 'items moved to: Leads'],
  ],
  ['item.update', { partNumber: ['A1', ''], minimum: [0, 5] }, ['part number: A1 → none', 'minimum: 0 → 5']],
  [
    'item.update',
    { unit: [null, null], description: ['', 'x'.repeat(81)] },
    ['unit: none', `description: ${'x'.repeat(80)}`],
  ],
  ['item.create', { name: [null, 'Tape'] }, []],
  ['item.archive', { archived: [null, true] }, []],
  ['stock.move', { place: ['Van', 'Attic'], placeId: ['van', 'attic'], moved: [null, 4] }, []],
  ['location.merge', { place: ['Van', 'Attic'] }, ['place: Van → Attic']],
])('%s with %j reads as %j', (action, fields, expected) => {
  const changes = Object.fromEntries(Object.entries(fields).map(([key, [before, after]]) => [key, { before, after }]));
  expect(detailsOf({ ...none, action, changes })).toEqual(expected);
});

test.each([
  ['stock.adjust', 'van', {}, 'in Van'],
  ['stock.count', 'van', {}, 'in Van'],
  ['item.create', 'van', {}, 'in Van'],
  ['stock.adjust', null, {}, undefined],
  ['stock.move', 'van', { place: { before: 'Van', after: 'Attic' } }, 'from Van to Attic'],
  ['stock.move', null, { place: { before: null, after: 'Van' } }, 'from no place to Van'],
  ['location.update', 'van', {}, undefined],
])('the place of %s in %s with %j is %j', (action, locationId, changes, expected) => {
  const catalog = { location: (id) => ({ id, name: 'Van', parentId: null }) };
  expect(placeOf({ action, locationId, changes }, catalog)).toBe(expected);
});

test.each(
  Object.entries({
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
    'settings.backups': 'Changed the backup settings',
    'category.create': 'Added a category',
    'category.rename': 'Renamed a category',
    'category.delete': 'Deleted a category',
    'database.backup': 'Took a backup',
    'database.backupFailed': 'A backup failed',
    'database.deleteBackup': 'Deleted a backup',
    'database.restore': 'Restored a backup',
    'location.create': 'Added a place',
    'location.update': 'Edited a place',
    'location.remove': 'Place removed',
    'item.delete': 'Removed',
    'item.merge': 'Merged',
    'of.a.newer.server': 'of.a.newer.server',
  }),
)('%s has the title %j', (action, title) => {
  expect(titleOf({ action })).toBe(title);
});

const moved = { moved: { after: 1.5 } };

test.each([
  ['stock.adjust', { after: 8 }, 'Added', undefined],
  ['stock.adjust', { after: 6, reverses: 1 }, 'Undid a change', undefined],
  [
    'stock.adjust',
    { late: { amount: 5, countedBy: 'Pat' } },
    'Added 5',
    'No stock moved: a later count by Pat already includes this.',
  ],
  ['stock.adjust', { after: 6, late: { amount: -1, countedBy: 'Pat' } }, 'Taken 1', undefined],
  ['stock.count', { late: { amount: 0, countedBy: 'Pat' } }, 'Counted 0', 'No stock moved: Pat counted again later.'],
  [
    'stock.count',
    { late: { amount: 9, changedSince: -2 } },
    'Counted 9',
    'Later changes of −2 stay on top of this count.',
  ],
  ['stock.count', {}, 'Counted', undefined],
  ['stock.move', { changes: moved }, 'Moved 1.5', undefined],
  [
    'stock.move',
    { changes: moved, late: { countedBy: 'Pat' } },
    'Moved 1.5',
    'A later count by Pat already includes this move, so the counted place did not change.',
  ],
  ['item.archive', { changes: { archived: { after: true } } }, 'Archived', undefined],
  ['item.archive', { changes: { archived: { after: null } } }, 'Brought back', undefined],
  [
    'item.update',
    {
      late: {
        replaced: [
          { field: 'name', by: 'Pat' },
          { field: 'unit', by: 'Kim' },
        ],
      },
    },
    'Edited',
    'The name stays as Pat changed it later. The unit stays as Kim changed it later.',
  ],
])('%s from 7 with %j is called %j', (action, fields, title, explanation) => {
  const entry = { action, before: 7, after: 7, changes: {}, late: null, ...fields };
  expect([titleOf(entry), explanationOf(entry)]).toEqual([title, explanation]);
});

test('an offline change whose own time is unknown gives only its arrival', () => {
  const at = '2030-01-02T03:04:05Z';
  expect(timeOf({ at, late: { offline: true } })).toBe(`synced ${formatTime(at)}`);
  expect(timeOf({ at, late: { countedBy: 'Pat' } })).toBe(formatTime(at));
});

test.each(
  Object.entries({
    photoId: 'photo',
    geminiModel: 'Gemini model',
    geminiBaseUrl: 'Gemini address',
    geminiKey: 'Gemini API key',
    claudeModel: 'Claude model',
    claudeBaseUrl: 'Claude address',
    claudeKey: 'Claude API key',
    timeoutSeconds: 'time-out in seconds',
    retryWaitSeconds: 'retry after seconds',
    recheckMinutes: 'recheck after minutes',
    sessionHours: 'hours that a sign-in lasts',
    url: 'address',
    startTls: 'StartTLS',
    caCertificate: 'CA certificate',
    baseDn: 'base DN',
    userFilter: 'filter for people',
  }),
)('the field %s is called %j', (key, name) => {
  expect(nameOfField(key)).toBe(name);
});
