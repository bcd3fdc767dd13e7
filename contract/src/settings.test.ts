import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from './constants.ts';
import { settingsSchemas } from './settings.ts';
import { fieldMessages } from './text.ts';

function problems(section, changes) {
  const { error } = settingsSchemas[section].safeParse({ ...DEFAULT_SETTINGS[section], ...changes });
  return error ? fieldMessages(error) : {};
}

test('a new server has these settings', () => {
  expect(DEFAULT_SETTINGS).toEqual({
    ai: {
      ...{ provider: 'gemini', timeoutSeconds: 60, retryWaitSeconds: 1 },
      ...{ geminiModel: 'gemini-flash-latest', geminiBaseUrl: 'https://generativelanguage.googleapis.com/v1beta' },
      ...{ claudeModel: 'claude-haiku-4-5', claudeBaseUrl: 'https://api.anthropic.com/v1' },
    },
    backups: { scheduled: true, everyHours: 24, keep: 7, folder: 'backups' },
    directory: {
      ...{ enabled: false, url: '', startTls: false, caCertificate: '', bindDn: '', baseDn: '' },
      ...{ userFilter: '(objectClass=inetOrgPerson)', idAttribute: 'entryUUID', usernameAttribute: 'uid' },
      ...{ emailAttribute: 'mail', nameAttribute: 'cn', memberAttribute: 'member' },
      ...{ adminGroups: [], memberGroups: [], viewerGroups: [], timeoutSeconds: 5, recheckMinutes: 5 },
    },
    signIn: { sessionHours: 14 * 24 },
  });
});

test.each([
  ['ai', 'timeoutSeconds', 0.1, 120],
  ['ai', 'retryWaitSeconds', 0, 30],
  ['backups', 'everyHours', 1, 8760],
  ['backups', 'keep', 1, 1000],
  ['directory', 'timeoutSeconds', 0.1, 8],
  ['directory', 'recheckMinutes', 0, 1440],
  ['signIn', 'sessionHours', 0.25, 8760],
])('%s.%s can be from %d to %d', (section, name, min, max) => {
  const refused = { [name]: `Enter a number from ${min} to ${max}.` };

  expect([min - 0.01, min, max, max + 0.01, undefined].map((value) => problems(section, { [name]: value }))).toEqual([
    refused,
    {},
    {},
    refused,
    refused,
  ]);
});

const NO_HTTP = 'Enter an address that starts with https:// or http://.';
const NOT_ALONE = 'Enter the address alone, without a name, a password or a ? part.';
const NO_LDAP = 'Enter an address such as ldaps://ldap.example.org.';

test.each([
  [
    'ai',
    'geminiModel',
    ['models/a-1.5:x@b_c'],
    { ' ': 'Enter a model.', 'a b': 'Enter the id of a model, without spaces.' },
  ],
  [
    'ai',
    'claudeBaseUrl',
    ['http://127.0.0.1:1/v1', 'https://proxy.test'],
    {
      '': 'Enter an address.',
      'proxy.test': NO_HTTP,
      'httpsx://proxy.test': NO_HTTP,
      'xhttp://proxy.test': NO_HTTP,
      'https://me:key@proxy.test': NOT_ALONE,
      'https://proxy.test/?key=1': NOT_ALONE,
      'https://proxy.test/#key': NOT_ALONE,
    },
  ],
  ['backups', 'folder', ['/mnt/disk'], { ' ': 'Enter a folder.' }],
  [
    'directory',
    'url',
    ['', 'ldap://dc.test', 'ldaps://dc.test:636/'],
    { 'dc.test': NO_LDAP, 'xldap://dc.test': NO_LDAP, 'ldap://me@dc.test': NO_LDAP, 'ldap://dc.test/dc=x': NO_LDAP },
  ],
  ['directory', 'caCertificate', ['', 'CA\n-----BEGIN CERTIFICATE-----'], { MIIB: 'Paste a certificate in PEM form.' }],
  ['directory', 'userFilter', ['(cn=*)'], { '': 'Enter a filter.' }],
  [
    'directory',
    'idAttribute',
    ['o', 'ms-DS-Guid2'],
    {
      '': 'Enter an attribute.',
      'cn sn': 'Enter the name of one attribute.',
      '2cn': 'Enter the name of one attribute.',
    },
  ],
])('%s.%s takes %j, and says what is wrong with others', (section, name, good, bad) => {
  for (const value of good) expect(problems(section, { [name]: value }), value).toEqual({});
  for (const [value, message] of Object.entries(bad))
    expect(problems(section, { [name]: value }), value).toEqual({ [name]: message });
});

const ON = { enabled: true, url: 'ldap://dc.test', baseDn: 'dc=test' };

test.each([
  ['backups', { keep: 1.5 }, { keep: 'Enter a whole number.' }],
  ['directory', { adminGroups: Array(50).fill('cn=a') }, {}],
  ['directory', { adminGroups: Array(51).fill('cn=a') }, { adminGroups: 'List at most 50 groups.' }],
  ['directory', { viewerGroups: ['cn=a', ' '] }, { 'viewerGroups.1': 'Enter a group.' }],
  ['directory', { ...ON, startTls: true }, {}],
  ['directory', { ...ON, url: 'ldaps://dc.test' }, {}],
  ['directory', { ...ON, url: 'ldaps://dc.test', startTls: true }, { url: 'StartTLS needs an ldap:// address.' }],
  [
    'directory',
    { enabled: true },
    { url: "Enter the server's address.", baseDn: 'Enter the DN under which people and groups are found.' },
  ],
])('the %s settings are checked as a whole (%#)', (section, changes, expected) => {
  expect(problems(section, changes)).toEqual(expected);
});
