import { expect, test } from 'vitest';
import { endpointAt, endpointOf, withOrigin } from './endpoint.ts';

test.each([
  ['http://127.8.0.1:3000/x', 'localhost:3000'],
  ['http://[::]:3000', 'localhost:3000'],
  ['https://Shop.Example.', 'shop.example:443'],
  ['http://localhost.example', 'localhost.example:80'],
  ['http://[2001:db8::1]:81', '2001:db8::1:81'],
  ['postgres://pat@LOCALHOST:5432/shop', 'localhost:5432'],
  ['localhost:3000', undefined],
  ['/app', undefined],
])('the endpoint of %s is %s', (url, endpoint) => {
  expect(endpointOf(url)).toBe(endpoint);
});

test("a socket's host may be a long spelling of loopback", () => {
  expect(endpointAt('0:0:0:0:0:0:0:1', 80)).toBe('localhost:80');
});

test.each([
  ['https://shop.example', 'http://127.0.0.1:1'],
  ['http://pat:plum@[::1]:3000/app/?a=b@c', 'http://pat:plum@127.0.0.1:1/app/?a=b@c'],
])('%s keeps all but its origin', (url, moved) => {
  expect(withOrigin(url, 'http://127.0.0.1:1')).toBe(moved);
});
