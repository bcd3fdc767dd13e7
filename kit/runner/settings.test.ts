import { expect, test } from 'vitest';
import { readSettings } from './settings.ts';

test.for([
  [{}, 'linux', true],
  [{ DISPLAY: ':0' }, 'linux', undefined],
  [{ WAYLAND_DISPLAY: 'wayland-0' }, 'linux', undefined],
  [{}, 'darwin', undefined],
  [{ E2E_HEADLESS: 'False' }, 'linux', false],
  [{ E2E_HEADLESS: '1' }, 'win32', true],
])('with %o on %s, headless is %s', ([env, platform, headless]) => {
  expect(readSettings(env, platform).headless).toBe(headless);
});

test('an empty value is no value, and no retries is one', () => {
  expect(readSettings({ E2E_TIMEOUT: '', E2E_RETRIES: '0 ' })).toMatchObject({ timeoutSeconds: 300, retries: 0 });
});

test('a long time is taken where it is plausible, or has a unit', () => {
  const settings = readSettings({ E2E_TIMEOUT: '3000', E2E_STARTUP_TIMEOUT: '50m' });
  expect(settings).toMatchObject({ timeoutSeconds: 3000, startupSeconds: 3000 });
});

test.for([
  ['E2E_TIMEOUT', '0'],
  ['E2E_TIMEOUT', '300000'],
  ['E2E_TIMEOUT', '30000'],
  ['E2E_STARTUP_TIMEOUT', '3000'],
  ['E2E_WORKERS', '0'],
  ['E2E_WORKERS', '1.5'],
  ['E2E_RETRIES', '-1'],
  ['E2E_HEADLESS', 'new'],
])('%s=%s is refused', ([name, value]) => {
  expect(() => readSettings({ [name]: value })).toThrow(`${name} is "${value}".`);
});
