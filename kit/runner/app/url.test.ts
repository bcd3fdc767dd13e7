import { expect, test } from 'vitest';
import { isLocal } from '../../common/network.ts';
import { parseUrl, refuseRemote, urlFromEnvironment } from './url.ts';

test.for([
  ['http://localhost:3000', true],
  ['HTTPS://Shop.LOCALHOST./', true],
  ['http://127.1', true],
  ['http://0.0.0.0:80', true],
  ['http://[0:0:0:0:0:0:0:1]', true],
  ['http://[::ffff:127.0.0.1]', true],
  ['http://localhost.example.com', false],
  ['http://127.0.0.1.example.com', false],
  ['http://notlocalhost', false],
  ['http://localhost@example.com', false],
  ['http://localhost:3000@example.com', false],
  ['http://example.com#@localhost', false],
  ['http://192.0.2.1', false],
])('%s is local: %s', ([text, expected]) => {
  expect(isLocal(parseUrl(text, 'here'))).toBe(expected);
});

test('a URL that parsers disagree on is passed on in a form that they agree on', () => {
  expect(parseUrl('http://localhost\\@example.com', 'here').href).toBe('http://localhost/@example.com');
});

test("E2E_BASE_URL outranks BASE_URL, and Vite's base path is no URL", () => {
  const both = { E2E_BASE_URL: 'http://localhost:1', BASE_URL: 'http://localhost:2' };

  expect(urlFromEnvironment(both)).toEqual({ href: 'http://localhost:1', source: 'E2E_BASE_URL' });
  expect(urlFromEnvironment({ BASE_URL: '/' })).toBeUndefined();
  expect(() => urlFromEnvironment({ BASE_URL: 'localhost:3000' })).toThrow('"localhost:3000" from BASE_URL');
});

test('a refusal shows no password', () => {
  expect(() => refuseRemote([parseUrl('https://ann:secret@example.com/?key=secret', 'here')])).toThrow(
    /^https:\/\/example\.com \(from here\)/,
  );
});
