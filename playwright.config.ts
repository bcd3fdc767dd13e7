import { withStacks } from 'soundstage';
import { PLAIN_HTTP_HOST } from './e2e/fixtures/auth.ts';
import soundstage from './soundstage.config.ts';

/**
 * A page lives for a second or two, so much of V8's compiling and garbage collecting costs more than it saves. The top
 * compiler must stay, for OCR and the loops over a photo's pixels. It only starts later for WebAssembly.
 */
const SHORT_LIVED_PAGES = [
  '--js-flags=--no-maglev --wasm-tiering-budget=200000000 --wasm-lazy-validation',
  '--min-semi-space-size=32 --initial-old-space-size=128 --single-threaded-gc',
].join(' ');

/** As in a person's browser, a page makes no sound before it is used. */
const NO_AUTOPLAY = '--autoplay-policy=document-user-activation-required';

export default withStacks(soundstage, {
  testDir: 'e2e/workflows',
  globalSetup: ['./e2e/fixtures/fresh-builds.ts', './e2e/fixtures/end-with-launcher.ts'],
  timeout: 30_000,
  expect: { timeout: 5000 },
  // The retry is there for its trace. A test that needed it still fails the run.
  retries: 1,
  failOnFlakyTests: true,
  forbidOnly: Boolean(process.env.CI),
  // The last is soundstage/reporter. Playwright finds a package by its name only where that is installed.
  reporter: [['list'], ['html', { open: 'never' }], ['./dist/triage/reporter.js']],
  use: {
    navigationTimeout: 15_000,
    screenshot: 'only-on-failure',
    trace: 'on-first-retry',
    serviceWorkers: 'block',
    viewport: { width: 412, height: 839 },
    // A spinner would have the browser draw 60 frames a second.
    reducedMotion: 'reduce',
    locale: 'en-GB',
    timezoneId: 'UTC',
    launchOptions: { args: [`--host-resolver-rules=MAP ${PLAIN_HTTP_HOST} 127.0.0.1`, SHORT_LIVED_PAGES, NO_AUTOPLAY] },
  },
});
