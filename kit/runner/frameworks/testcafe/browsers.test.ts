import { expect, test } from 'vitest';
import { withHeadless } from './browsers.ts';

test.for([
  ['chrome', true, 'chrome:headless'],
  ['firefox:headless', true, 'firefox:headless'],
  ['chromium:/opt/my chrome --lang=en', true, 'chromium:/opt/my chrome:headless --lang=en'],
  ['chrome:emulation:device=iPhone X', true, 'chrome:headless:emulation:device=iPhone X'],
  ['chrome:headless --headless=new --lang=en', false, 'chrome --lang=en'],
  ['safari', true, undefined],
])('%s with headless %s is %s', ([browser, headless, expected]) => {
  expect(withHeadless(browser, headless)).toBe(expected);
});
