import { X509Certificate } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempDir, testServer } from '../testing/test-server.ts';
import { localCa } from './local-ca.ts';
import { ownFiles } from './own-files.ts';
import { makeAuthority, signServer } from './signing.ts';

vi.mock('node:os', async (original) => ({ ...(await original()), networkInterfaces: vi.fn(() => ({})) }));

const DAY = 86_400_000;
const daysOf = ({ validFrom, validTo }) => (Date.parse(validTo) - Date.parse(validFrom)) / DAY;

test('the CA lasts 20 years, and a certificate 90 days, until it is 30 days old or an address or the clock changes', async () => {
  const start = Date.UTC(2030, 0, 2);
  vi.useFakeTimers({ toFake: ['Date'], now: start });
  onTestFinished(() => void vi.useRealTimers());
  const { root, name, current } = await localCa(join(tempDir(), 'ca.json'), ['store.lan']);
  let last = await current();
  async function isRenewedAt(time) {
    vi.setSystemTime(time);
    const before = last;
    last = await current();
    return last !== before;
  }

  const first = new X509Certificate(last.cert);
  expect([name, root.ca, daysOf(root), first.ca, daysOf(first)]).toEqual(['store.lan', true, 7300, false, 90]);
  expect(Date.parse(first.validFrom)).toBe(start - DAY);
  expect(first.issuer).toMatch(/^CN=aInventory CA [\da-f]{6} issuer$/);
  for (const [ms, isRenewed] of [
    [0, false],
    [30 * DAY, false],
    [30 * DAY + 1, true],
    [30 * DAY, true],
  ]) {
    expect(await isRenewedAt(start + ms), `after ${ms} ms`).toBe(isRenewed);
  }
  networkInterfaces.mockReturnValueOnce({ wlan0: [{ address: '10.1.2.3', family: 'IPv4' }] });
  expect(new X509Certificate((await current()).cert).checkIP('10.1.2.3')).toBeDefined();
});

test('plain HTTP gives the steps and the CA for each kind of device, and refuses all else', async () => {
  const file = join(tempDir(), 'ca.json');
  const certificates = await localCa(file, ['store.lan', 'store.example']);
  const { call } = await testServer({}, { certificates });
  const get = (path, host = 'store.lan:8080') => call('GET', path, undefined, { headers: { host } });
  const name = certificates.root.subject.slice('CN='.length);
  expect(JSON.parse(readFileSync(file, 'utf8')).others).toEqual(['store.example']);

  const page = await get('/items');
  expect(page.headers).toMatchObject({ 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' });
  expect([...String(page.body).matchAll(/href="([^"]+)">([^<]+)<\/a>/g)].map((link) => link.slice(1))).toEqual([
    ['/ainventory-ca.mobileconfig', 'Download the profile'],
    ['/ainventory-ca.crt', 'Download the certificate'],
    ['https://store.lan:8080/', 'Open aInventory'],
  ]);
  expect(String(page.body)).toContain(`turn on ${name}.`);
  expect((await get('/ainventory-ca.crt')).headers).toMatchObject({
    'content-type': 'application/x-x509-ca-cert',
    'content-disposition': 'attachment',
  });

  const profile = await get('/ainventory-ca.mobileconfig');
  const valuesOf = (key) =>
    [...String(profile.body).matchAll(new RegExp(`${key}</key><string>(.*?)<`, 'g'))].map(([, value]) => value);
  expect(profile.headers['content-type']).toBe('application/x-apple-aspen-config');
  expect(valuesOf('PayloadType')).toEqual(['Configuration', 'com.apple.security.root']);
  expect(valuesOf('PayloadDisplayName')).toEqual([name, name]);
  expect([...new Set(valuesOf('PayloadUUID'))]).toEqual(
    Array(2).fill(expect.stringMatching(/^\w{8}(-\w{4}){3}-\w{12}$/)),
  );

  const message = 'This server takes requests over HTTPS only. Use https:// with the same port.';
  for (const refused of [await call('POST', '/items'), await get('/items', 'a"><b'), await get('/api/items')])
    expect(refused).toMatchObject({ status: 403, body: { error: { code: 'https-only', message } } });
});

test('own files give their name, or say which of them is wrong', async () => {
  const { issuer } = await makeAuthority('Company CA', []);
  const [named, bare] = [
    await signServer(issuer, ['10.0.0.5', 'my-store.lan']),
    await signServer(issuer, ['10.0.0.5']),
  ];
  const [certFile, keyFile] = ['cert.pem', 'key.pem'].map((name) => join(tempDir(), name));
  function load(cert, key) {
    writeFileSync(certFile, cert);
    writeFileSync(keyFile, key);
    return ownFiles(certFile, keyFile).then(({ name }) => name);
  }

  expect([await load(named.cert, named.key), await load(bare.cert, bare.key)]).toEqual(['my-store.lan', undefined]);
  await expect(load(named.cert, bare.key)).rejects.toThrow(`${keyFile} is not the key of ${certFile}`);
  await expect(load(named.key, named.key)).rejects.toThrow(`${certFile} holds no certificate in PEM form`);
  await expect(load(named.cert, named.cert)).rejects.toThrow(
    `${keyFile} holds no private key without a passphrase in PEM form`,
  );
});
