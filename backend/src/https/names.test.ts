import { hostname, networkInterfaces } from 'node:os';
import { resolve } from 'node:path';
import { expect, test, vi } from 'vitest';
import { isHostName, isPermitted, machineNames } from './names.ts';
import { readHttpsOptions } from './options.ts';

vi.mock('node:os', () => ({ hostname: vi.fn(), networkInterfaces: vi.fn() }));

test('the CA signs for private names and addresses, and for those that it was given', () => {
  const permitted = [
    ...['localhost', 'pi.local', 'a.b.lan', 'store.internal', 'pi.home.arpa', 'store.example', 'www.store.example'],
    ...['127.0.0.2', '10.255.0.1', '172.16.0.0', '172.31.255.255', '192.168.9.9', '100.64.0.0', '100.127.255.255'],
    ...['::1', 'fc00::1', 'fdff::1', '203.0.113.9'],
  ];
  const refused = [
    ...['milan', 'lan.example', 'other.arpa', 'mystore.example', 'example'],
    ...['11.0.0.1', '172.15.255.255', '172.32.0.0', '192.169.0.1', '100.63.255.255', '100.128.0.0'],
    ...['::2', 'fe00::1', '203.0.113.10'],
  ];

  expect([...permitted, ...refused].filter((name) => isPermitted(name, ['store.example', '203.0.113.9']))).toEqual(
    permitted,
  );
});

test('a host name has labels of up to 63 letters, digits and hyphens, and does not end in a number', () => {
  const names = ['a', 'store-1.lan', '3d.lan', 'pi4', 'a.4b', `${'a'.repeat(63)}.${'b'.repeat(63)}`];
  const others = [
    '',
    '-a',
    'a.-b',
    'a..b',
    'a.',
    'a b',
    '*.lan',
    '10.0.0.256',
    '42',
    'a'.repeat(64),
    `a.${'b'.repeat(64)}`,
  ];

  expect([...names, ...others].filter(isHostName)).toEqual(names);
});

test.each([
  ['Pi', ['pi.local']],
  ['pi.lan', ['pi.lan', 'pi.local']],
  ['pi.example.org', ['pi.local']],
  ['my_pi', []],
])('the machine %s has its private addresses, the one for a phone first, and the names %j', (host, names) => {
  const entry = (address, internal = false) => ({ address, internal, family: address.includes(':') ? 'IPv6' : 'IPv4' });
  hostname.mockReturnValue(host);
  networkInterfaces.mockReturnValue({
    lo: [entry('::1', true), entry('127.0.0.1', true)],
    eth0: [entry('fd00::5'), entry('203.0.113.9'), entry('192.168.1.5')],
    down: undefined,
  });

  expect(machineNames()).toEqual(['192.168.1.5', '127.0.0.1', 'fd00::5', '::1', ...names, 'localhost']);
});

const files = { AINVENTORY_HTTPS_CERT: 'c.pem', AINVENTORY_HTTPS_KEY: 'k.pem' };

test.each([
  [false, {}, undefined],
  [false, { AINVENTORY_HTTPS: 'false', ...files }, undefined],
  [false, { AINVENTORY_HTTPS: 'true' }, { names: [] }],
  [true, { AINVENTORY_HTTPS_NAMES: ' Store.LAN,,fd00::5' }, { names: ['store.lan', 'fd00::5'] }],
  [
    true,
    { ...files, INIT_CWD: '/srv' },
    { names: [], files: { cert: resolve('/srv/c.pem'), key: resolve('/srv/k.pem') } },
  ],
  [true, files, { names: [], files: { cert: resolve('c.pem'), key: resolve('k.pem') } }],
])('with --https %s, %j is read', (flag, env, options) => {
  expect(readHttpsOptions(flag, env)).toEqual(options);
});

test.each([
  [files, 'HTTPS is set up, but not turned on. Add --https'],
  [{ AINVENTORY_HTTPS_KEY: 'k.pem' }, 'go together. Set both'],
  [{ AINVENTORY_HTTPS_NAMES: 'a.lan,fe80::1%eth0' }, 'AINVENTORY_HTTPS_NAMES has "fe80::1%eth0".'],
])('%j is refused', (env, message) => {
  expect(() => readHttpsOptions(false, env)).toThrow(message);
});
