import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readOptions } from './options.ts';

const DEFAULTS = {
  port: 8080,
  host: '127.0.0.1',
  dataDir: resolve('data'),
  demo: false,
  help: false,
  logLevel: 'warn',
};
const VARIABLES = { AINVENTORY_PORT: '81', AINVENTORY_HOST: '0.0.0.0', AINVENTORY_DATA: '/srv/a' };

test.each([
  [[], {}, {}],
  [[], { AINVENTORY_PORT: '', AINVENTORY_HOST: '', AINVENTORY_LOG_LEVEL: '', AINVENTORY_TRUST_PROXY: '' }, {}],
  [[], VARIABLES, { port: 81, host: '0.0.0.0', dataDir: resolve('/srv/a') }],
  [['--port=65535', '--host=::', '--data=/srv/b'], VARIABLES, { port: 65_535, host: '::', dataDir: resolve('/srv/b') }],
  [['--data=stock'], { INIT_CWD: '/typed/here' }, { dataDir: resolve('/typed/here/stock') }],
  [['--demo'], {}, { demo: true, dataDir: resolve('data/demo') }],
  [['--demo', '--data=stock'], {}, { demo: true, dataDir: resolve('stock') }],
  [['--https'], {}, { https: { names: [] } }],
  [['-h'], {}, { help: true }],
  [['--reset-password', 'mo'], {}, { resetPasswordOf: 'mo' }],
  [[], { AINVENTORY_TRUST_PROXY: '::1, 10.0.0.0/16' }, { trustProxy: '::1, 10.0.0.0/16' }],
  ...['silent', 'error', 'warn', 'info', 'debug'].map((logLevel) => [
    [],
    { AINVENTORY_LOG_LEVEL: logLevel },
    { logLevel },
  ]),
])('%j with %j sets %j', (args, env, expected) => {
  expect(readOptions(args, env)).toEqual({ ...DEFAULTS, ...expected });
});

test.each([
  ...['65536', '-1', '80.5'].map((port) => [
    { AINVENTORY_PORT: port },
    `the port "${port}" is not a number from 0 to 65535`,
  ]),
  [{ AINVENTORY_LOG_LEVEL: 'loud' }, 'AINVENTORY_LOG_LEVEL is "loud". Use silent, error, warn, info, debug'],
  ...['true', '::1,proxy', '10.0.0.0/8x'].map((proxy) => [
    { AINVENTORY_TRUST_PROXY: proxy },
    `AINVENTORY_TRUST_PROXY is "${proxy}". Give the proxy's address, such as 127.0.0.1 or 10.0.0.0/8`,
  ]),
])('%j is refused', (env, message) => {
  expect(() => readOptions([], env)).toThrow(new Error(message));
});
