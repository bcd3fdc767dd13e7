import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { running, start, TOKEN } from '../testing/program.ts';
import { PASSWORD, tempDir, testServer } from '../testing/test-server.ts';
import { localCa } from './local-ca.ts';
import { ownFiles } from './own-files.ts';
import { makeAuthority, signServer } from './signing.ts';

const DAY = 86_400_000;

/** Calls 127.0.0.1 under another name, with the certificate checked in full against `ca` alone. */
async function callSecurely(port, ca, { name = '127.0.0.1', path = '/health', body = undefined } = {}) {
  const headers = { host: name, authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
  const call = request({ host: '127.0.0.1', port, ca, path, headers, agent: false, method: body ? 'POST' : 'GET' });
  const [response] = await once(call.end(body && JSON.stringify(body)), 'response');
  const certificate = response.socket.getPeerX509Certificate();
  return { certificate, headers: response.headers, body: await json(response) };
}

async function withLocalCa(data, env = {}) {
  const server = await running(data, ['--https'], { env });
  const { port } = new URL(server.origin);
  const plain = `http://127.0.0.1:${port}`;
  return { ...server, port, plain, ca: await (await fetch(`${plain}/ainventory-ca.crt`)).text() };
}

async function listening(certificates) {
  const { app } = await testServer({}, { certificates });
  await app.listen({ port: 0, host: '127.0.0.1' });
  return app.server.address().port;
}

function writePair(dir, { cert, key }) {
  const env = { AINVENTORY_HTTPS_CERT: join(dir, 'cert.pem'), AINVENTORY_HTTPS_KEY: join(dir, 'key.pem') };
  writeFileSync(env.AINVENTORY_HTTPS_CERT, cert);
  writeFileSync(env.AINVENTORY_HTTPS_KEY, key);
  return env;
}

function fakeClock(now = Date.now()) {
  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'], now });
  onTestFinished(() => void vi.useRealTimers());
}

test('a device fetches the CA over plain HTTP, and can then verify the server under each of its names', async () => {
  const data = tempDir();
  const { port, ca, plain, printed } = await withLocalCa(data, { AINVENTORY_HTTPS_NAMES: 'Store.lan, store.example' });
  const { fingerprint256 } = new X509Certificate(ca);

  await printed(new RegExp(`On a new device, open http://\\S+:${port} to trust .*\\n +${fingerprint256}`));
  expect(await (await fetch(`${plain}/scan`)).text()).toContain(fingerprint256);
  const profile = await (await fetch(`${plain}/ainventory-ca.mobileconfig`)).text();
  const [, inProfile] = /com\.apple\.security\.root.*<data>(.+)<\/data>/s.exec(profile);
  expect(new X509Certificate(Buffer.from(inProfile, 'base64')).fingerprint256).toBe(fingerprint256);
  for (const name of ['127.0.0.1', 'localhost', 'store.lan', 'store.example']) {
    expect((await callSecurely(port, ca, { name })).body, name).toEqual({ status: 'ok' });
  }
  await expect(callSecurely(port, ca, { name: 'other.lan' })).rejects.toThrow('does not match');
  await expect(callSecurely(port, undefined)).rejects.toThrow('unable to get local issuer certificate');
  expect(statSync(join(data, 'local-ca.json')).mode & 0o777).toBe(0o600);
});

// Only Linux answers on a second loopback address without set-up.
test.runIf(process.platform === 'linux')('the certificate covers the address of --host', async () => {
  const { origin } = await running(tempDir(), ['--https', '--host', '127.0.0.2']);
  const ca = await (await fetch(`${origin.replace('https', 'http')}/ainventory-ca.crt`)).text();
  const [response] = await once(request(`${origin}/health`, { ca, agent: false }).end(), 'response');

  expect([new URL(origin).hostname, await json(response)]).toEqual(['127.0.0.2', { status: 'ok' }]);
});

test('plain HTTP gives no data, and the cookie is for HTTPS only', async () => {
  const { port, ca, plain, printed } = await withLocalCa(tempDir());
  const refused = await fetch(`${plain}/api/items`, { headers: { authorization: `Bearer ${TOKEN}` } });
  expect([refused.status, (await refused.json()).error.code]).toEqual([403, 'https-only']);
  expect((await fetch(`${plain}/api/docs`)).status).toBe(403);
  expect((await fetch(`${plain}/health`)).status).toBe(200);

  const token = await printed(/(?<=https:\S+\/setup#)\S+/);
  const body = { name: 'A', username: 'a', email: 'a@store.example', password: 'a long password', token };
  expect((await callSecurely(port, ca, { path: '/api/setup', body })).headers['set-cookie'][0]).toContain('; Secure');
});

test('the CA outlasts a stop with a silent connection open, and takes new private names but no public one', async () => {
  const data = tempDir();
  const first = await withLocalCa(data);
  const silent = connect(first.port, '127.0.0.1').on('error', () => {});
  await once(silent, 'connect');
  expect(await first.stop()).toBe(0);

  const second = await withLocalCa(data, { AINVENTORY_HTTPS_NAMES: '192.168.7.7' });
  expect((await callSecurely(second.port, first.ca)).certificate.checkIP('192.168.7.7')).toBeDefined();
  await second.stop();

  const third = start(data, ['--https'], { env: { AINVENTORY_HTTPS_NAMES: 'store.example' } });
  expect(await third.exitCode).toBe(1);
  expect(third.output()).toContain('may not sign for store.example');
});

test.each(['bank.example', '203.0.113.9', '2001:db8::1'])('its stored key cannot vouch for %s', async (name) => {
  const file = join(tempDir(), 'ca.json');
  await localCa(file, []);
  const text = readFileSync(file, 'utf8');
  const { root, issuer } = JSON.parse(text);
  const impostor = createServer(await signServer(issuer, ['127.0.0.1', name])).listen(0, '127.0.0.1');
  onTestFinished(() => void impostor.close());
  await once(impostor, 'listening');

  await expect(callSecurely(impostor.address().port, root)).rejects.toThrow('permitted subtree violation');
  expect(text.match(/BEGIN PRIVATE KEY/g)).toHaveLength(1);
});

test("a certificate follows Apple's rules, and is renewed while the server runs", async () => {
  fakeClock(Date.now() - 80 * DAY);
  const certificates = await localCa(join(tempDir(), 'ca.json'), []);
  const port = await listening(certificates);
  const served = async () => (await callSecurely(port, certificates.root.toString())).certificate;
  const first = await served();
  expect(first.keyUsage).toEqual(['1.3.6.1.5.5.7.3.1']);
  expect(first.subjectAltName).toContain('DNS:localhost');
  expect(Date.parse(first.validTo) - Date.parse(first.validFrom)).toBeLessThanOrEqual(825 * DAY);

  const signing = vi.spyOn(certificates, 'current');
  vi.setSystemTime(Date.now() + 31 * DAY);
  vi.advanceTimersByTime(60_000);
  await signing.mock.results[0].value;
  expect(Date.parse((await served()).validTo) - Date.parse(first.validTo)).toBeGreaterThanOrEqual(31 * DAY);
});

test('own files are served, and plain HTTP leads there', async () => {
  const { root, issuer } = await makeAuthority('Company CA', ['store.example']);
  const env = writePair(tempDir(), await signServer(issuer, ['store.example']));
  const { port } = new URL((await running(tempDir(), ['--https'], { env })).origin);

  expect((await callSecurely(port, root, { name: 'store.example' })).body).toEqual({ status: 'ok' });
  const { headers } = await fetch(`http://127.0.0.1:${port}/scan`, { redirect: 'manual' });
  expect(headers.get('location')).toBe(`https://127.0.0.1:${port}/scan`);
});

test('own files are read again when they are renewed, but not while only one of them is', async () => {
  fakeClock();
  const dir = tempDir();
  const { root, issuer } = await makeAuthority('Company CA', []);
  const [old, renewed] = await Promise.all([0, 1].map(() => signServer(issuer, ['127.0.0.1'])));
  const certificates = await ownFiles(...Object.values(writePair(dir, old)));
  const port = await listening(certificates);
  const reading = vi.spyOn(certificates, 'current');
  async function servedAfter(pair) {
    writePair(dir, pair);
    vi.advanceTimersByTime(60_000);
    await Promise.allSettled([reading.mock.results.at(-1).value]);
    return (await callSecurely(port, root)).certificate.serialNumber;
  }

  expect(await servedAfter({ ...old, cert: renewed.cert })).toBe(new X509Certificate(old.cert).serialNumber);
  expect(await servedAfter(renewed)).toBe(new X509Certificate(renewed.cert).serialNumber);
});

test.each([
  [{ AINVENTORY_HTTPS: 'yes' }, 'Use true or false'],
  [{ AINVENTORY_HTTPS_NAMES: 'store.lan' }, 'not turned on. Add --https'],
  [{ AINVENTORY_HTTPS_NAMES: 'store.lan:8080' }, 'with no port'],
  [{ AINVENTORY_HTTPS_CERT: 'cert.pem' }, 'Set both'],
  [
    { AINVENTORY_HTTPS: 'true', AINVENTORY_HTTPS_CERT: 'none.pem', AINVENTORY_HTTPS_KEY: 'k' },
    'none.pem cannot be read',
  ],
  [{ AINVENTORY_HTTPS: 'true' }, 'local-ca.json is damaged'],
])('it says why it cannot start with %j', async (env, cause) => {
  const data = tempDir();
  writeFileSync(join(data, 'local-ca.json'), '{');
  const server = start(data, [], { env });

  expect(await server.exitCode).toBe(1);
  expect(server.output()).toContain(cause);
});

test('behind a proxy that is named, and only there, the cookie is marked Secure', async () => {
  const cookieBehind = async (trustProxy) => {
    const { call } = await testServer({}, { trustProxy });
    const headers = { 'x-forwarded-proto': 'https' };
    const signedIn = await call('POST', '/api/session', { username: 'admin', password: PASSWORD }, { headers });
    return signedIn.headers['set-cookie'];
  };

  expect(await cookieBehind('127.0.0.1')).toContain('; Secure');
  expect(await cookieBehind(undefined)).not.toContain('; Secure');
});
