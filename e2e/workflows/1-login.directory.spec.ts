import { type Credentials, errorReply, type UserList } from '@ainventory/contract';
import type { Api } from '../fixtures/api.ts';
import { BASE_DN, groupDn, people, person, READER } from '../fixtures/directory-data.ts';
import { expect, test, users } from '../fixtures/index.ts';

/* The ways in which real directories differ, against the stack's OpenLDAP. These need no browser. */

test.beforeEach(({ ldap: _ }) => {});

const statusOf = (api: Api, credentials: Credentials) => api.as(null).status('POST', '/api/session', credentials);

test('a name in any case, with spaces or as an email address is one account', async ({ api, db }) => {
  for (const username of ['ptester', 'PTester', ' ptester ', 'ptester@example.org'])
    await api.signIn({ ...people.editor, username });

  expect(await db.rows("SELECT username FROM users WHERE source = 'directory'")).toEqual([{ username: 'ptester' }]);
});

test('an empty password is refused before any bind', async ({ api, stack }) => {
  expect(await statusOf(api, { ...people.editor, password: '' })).toBe(400);

  await api.signIn(people.auditor);
  await expect.poll(() => stack.logs('ldap')).toContain(`BIND dn="${people.auditor.dn}"`);
  expect(await stack.logs('ldap')).not.toContain(`BIND dn="${people.editor.dn}"`);
});

test('a name with filter syntax matches nobody', async ({ api }) => {
  for (const username of ['*', 'a)(uid=*', 'ptest*', 'ptester)(objectClass=*', 'ptester\\', 'ptester\0']) {
    expect(await statusOf(api, { ...people.editor, username }), username).toBe(401);
  }
});

test('someone whose DN has a comma and brackets is found, bound and given their role', async ({ api }) => {
  expect(await api.signIn(people.awkwardDn)).toMatchObject({
    username: 'pt',
    name: 'Tester, Pat (Lab)',
    role: 'member',
  });
});

test('a group in a group gives its role, and a cycle of groups ends', async ({ api }) => {
  expect(await api.signIn(people.nightShift)).toMatchObject({ role: 'member' });
});

test('someone in no group is turned away', async ({ api, db }) => {
  expect(await statusOf(api, people.guest)).toBe(403);
  expect(await db.signedIn()).toEqual([]);
});

test('a referral beside the entry is ignored', async ({ api, ldap }) => {
  await ldap.add({
    dn: `ou=branch,${BASE_DN}`,
    attributes: {
      objectClass: ['referral', 'extensibleObject'],
      ou: 'branch',
      ref: `${ldap.url}/ou=people,${BASE_DN}`,
    },
  });

  expect(await api.signIn(people.editor)).toMatchObject({ username: 'ptester', role: 'member' });
});

test("a directory user with a local admin's name never becomes that admin", async ({ api }) => {
  const namesake = await api.signIn(people.namesake);

  expect(namesake).toMatchObject({ username: users.admin.username, source: 'directory', role: 'viewer' });
  expect(await api.as(namesake).status('GET', '/api/admin/users')).toBe(403);
  expect(await api.signIn(users.admin)).toMatchObject({ id: users.admin.id, name: users.admin.name, role: 'admin' });
});

test("more people than the server's size limit are all listed", async ({ api, ldap }) => {
  await ldap.add(...Array.from({ length: 130 }, (_, index) => person(`extra${index}`, `Extra ${index}`)));

  const list = await api.json<UserList>('GET', '/api/admin/users');
  expect(list.users.filter((user) => user.source === 'directory')).toHaveLength(130 + Object.keys(people).length);
});

test('history follows the person through a rename, and not a name that is reused', async ({ api, ldap, db }) => {
  const original = await api.signIn(people.editor);
  await api.as(original).apply({ type: 'item.create', itemId: 'probe', item: { name: 'Probe' } });

  const renamed = { ...person('renamed', 'Directory Tester'), password: people.editor.password };
  await ldap.rename(people.editor.dn, renamed.dn);
  await ldap.addToGroup('editors', renamed.dn);
  const successor = person(people.editor.username, 'Directory Successor');
  await ldap.add(successor);

  expect(await api.signIn(renamed)).toMatchObject({ id: original.id, username: 'renamed' });
  expect((await api.signIn(successor)).id).not.toBe(original.id);
  await expect(db).toHaveAuditEntry({ action: 'item.create', userId: original.id });
});

test('a live sign-in follows the directory: a new role applies, and a leaver is signed out', async ({ api, ldap }) => {
  await api.configure('directory', { recheckMinutes: 0 });
  const session = api.as(await api.signIn(people.editor));

  await ldap.addToGroup('chiefs', people.editor.dn);
  expect(await session.json('GET', '/api/session')).toMatchObject({ user: { role: 'admin' } });

  await ldap.remove(people.editor.dn);
  expect(await session.status('GET', '/api/session')).toBe(401);
});

test('saving the settings has a live sign-in checked at once', async ({ api }) => {
  const session = api.as(await api.signIn(people.editor));
  await api.configure('directory', { memberGroups: [], viewerGroups: [groupDn('editors')] });

  expect(await session.json('GET', '/api/session')).toMatchObject({ user: { role: 'viewer' } });
});

test('a block follows the person through a rename, and an address that two people have is refused', async ({
  api,
  ldap,
}) => {
  const { editor, auditor } = people;
  const { users: listed } = await api.json<UserList>('GET', '/api/admin/users');
  const directoryId = listed.find(({ username }) => username === editor.username)?.directoryId;
  await api.must('PUT', '/api/admin/blocks', { directoryId, blocked: true });
  const renamed = { ...person('renamed', editor.name), password: editor.password };
  await ldap.rename(editor.dn, renamed.dn);
  const { dn, attributes } = person('twin', 'Directory Twin');
  await ldap.add({ dn, attributes: { ...attributes, mail: auditor.email, userPassword: auditor.password } });

  const codeFor = async (credentials: Credentials) =>
    errorReply.parse(await (await api.as(null).call('POST', '/api/session', credentials)).json()).error.code;
  expect(await codeFor(renamed)).toBe('blocked');
  expect(await codeFor({ ...auditor, username: auditor.email })).toBe('wrong-credentials');
  expect(await codeFor({ ...auditor, username: 'twin' })).toBe('no-role');
});

test('a live sign-in outlasts an outage of the directory', async ({ api, stack }) => {
  await api.configure('directory', { recheckMinutes: 0 });
  const session = api.as(await api.signIn(people.editor));
  await stack.stop('ldap');

  expect(await session.status('GET', '/api/items')).toBe(200);
});

test('attribute names are settings', async ({ api, ldap }) => {
  const { dn, attributes, password } = person('plain', 'Plain Name');
  await ldap.add({ dn, attributes: { ...attributes, employeeNumber: 'E-1001', displayName: 'Display Name' } });
  await ldap.addToGroup('readers', dn);
  await api.configure('directory', { usernameAttribute: 'employeenumber', nameAttribute: 'displayName' });

  expect(await api.signIn({ username: 'e-1001', password })).toMatchObject({
    username: 'E-1001',
    name: 'Display Name',
  });
  expect(await statusOf(api, { username: 'plain', password })).toBe(401);
});

for (const protocol of ['StartTLS', 'LDAPS']) {
  test(`${protocol} refuses an unknown certificate, and is used once it is trusted`, async ({ api, ldap, stack }) => {
    const secure = protocol === 'LDAPS' ? { url: ldap.ldapsUrl } : { startTls: true };
    const secrets = { bindPassword: READER.password };
    await expect(api.configure('directory', secure, secrets)).rejects.toThrow(/The certificate of \S+ is not trusted/);

    await api.configure('directory', { ...secure, caCertificate: await ldap.certificate() }, secrets);
    await api.signIn(people.editor);

    // `ssf` is the strength of the encryption under which the password was sent.
    await expect.poll(() => stack.logs('ldap')).toMatch(/BIND dn="uid=ptester,[^"]+" mech=SIMPLE .*\bssf=(128|256)/);
  });
}

test('settings under which nobody could sign in are refused', async ({ ldap: _, api }) => {
  for (const [changes, message] of [
    [{ baseDn: `ou=people,${BASE_DN}` }, 'is not below the base DN'],
    [{ memberAttribute: 'uniqueMember' }, 'Nobody could sign in: the search found 7 people, none with a role.'],
    [{ baseDn: 'ou=nowhere,dc=example,dc=org' }, 'has no entry ou=nowhere,dc=example,dc=org. Check the base DN.'],
    [{ baseDn: 'nowhere' }, 'The bind DN or the base DN is not a valid DN.'],
    [{ bindDn: people.guest.dn }, 'The directory refused the bind DN or its password.'],
    [{ userFilter: '(uid=nobody)' }, 'The search found nobody.'],
    [{ userFilter: '(uid' }, 'The filter for people is not valid'],
    [{ idAttribute: 'objectGUID' }, 'has no objectGUID. Check the id attribute.'],
    [{ adminGroups: ['chiefs'] }, "The directory has no group chiefs. Give each group's full DN."],
    [{ adminGroups: [groupDn('bosses')] }, 'The directory has no group cn=bosses'],
  ] satisfies [object, string][]) {
    await expect(api.configure('directory', changes)).rejects.toThrow(message);
  }
});
