import { type Breakage, bug, onStack, setting } from './breakage.ts';

/** Written and recorded after the signatures were tuned on the first batch. */
export const second: Record<string, Breakage> = {
  'option lost': bug('option-lost', 'picks a size', 'element-not-found'),
  'button hidden': bug('hidden', 'offers', 'element-not-found'),
  'checkbox stuck': bug('stuck-checkbox', 'wraps', 'blocked-interaction'),
  'button keeps moving': bug('moving', 'adds', 'blocked-interaction'),
  'button off the screen': bug('off-screen', 'adds', 'blocked-interaction'),
  'wrong title': bug('wrong-title', 'is named', 'assertion-mismatch'),
  'outline differs': bug('item-lost', 'has its outline', 'assertion-mismatch'),
  'polled count is wrong': bug('counts-twice', 'polls', 'assertion-mismatch'),
  "wrong count, with Node's assert": bug('counts-twice', 'asserts', 'assertion-mismatch'),
  'API answers 500': bug('database-refused', 'is OK', 'assertion-mismatch'),
  'no download': bug('no-download', 'prints a receipt', 'time-out'),
  'page loops without end': bug('endless-loop', 'adds', 'time-out'),
  'link never leads to the checkout': bug('wrong-link', 'pays', 'navigation'),
  'server hangs up': bug('hangs-up', 'greets', 'navigation'),
  'redirect to https on a plain port': bug('redirects-to-https', 'greets', 'navigation'),
  'app crashes before a reload': bug('crashes', 'reloads', 'navigation'),
  "test throws the page's ECONNREFUSED": bug('quotes-errors', 'shows no error', 'other'),
  'web server calls a wrong port at its start': bug('refused-at-start', 'greets', 'other', { app: 'web-server' }),
  'web server throws under a watcher': bug('throws-at-start', 'greets', 'other', {
    app: 'web-server',
    webServer: { command: 'node --watch app.mjs', timeout: 5000 },
  }),
  "web server's health route answers 500": bug('unhealthy', 'greets', 'time-out', {
    app: 'web-server',
    webServer: { timeout: 4000 },
  }),
  'app hangs until globalTimeout': bug('page-hangs', 'greets', 'time-out', {
    config: { globalTimeout: 20_000, use: { navigationTimeout: 0 } },
  }),
  'import of a missing file': bug('', 'greets', 'other', { files: { 'import.spec.ts.txt': 'tests/import.spec.ts' } }),
  'syntax error in the config': bug('', 'greets', 'other', { files: { 'config.ts.txt': 'playwright.config.ts' } }),
  'stack: service leaks memory': onStack('leaks', 'other', {
    env: { COMMAND: 'node --max-old-space-size=48 app.mjs' },
  }),
  'stack: health route answers 500': onStack('unhealthy', 'time-out', { env: { E2E_STARTUP_TIMEOUT: '3' } }),
  'stack: click handler throws': onStack('page-throws', 'element-not-found'),
  'stack: killed on purpose, with no browser': bug('', 'outlives a kill with no browser', 'navigation', {
    app: 'stack',
  }),

  'WebKit not installed': setting('browser', { config: { use: { browserName: 'webkit' } }, env: { SHOP_BROWSER: '' } }),
  'Edge not installed': setting('browser', { config: { use: { channel: 'msedge' } }, env: { SHOP_BROWSER: '' } }),
  'browser is no browser': setting('browser', { env: { SHOP_BROWSER: '/bin/false' } }),
  'video with no ffmpeg': setting('browser', { config: { use: { video: 'on' } } }),
  'display that does not exist': setting('display', { config: { use: { headless: false } }, env: { DISPLAY: ':87' } }),
  'app not started, in a hook': setting('connection-refused', { app: 'nobody', tests: ['is named', 'wraps'] }),
  'app not started, with a plain fetch': setting('connection-refused', { app: 'nobody', tests: ['fetches'] }),
  'expired certificate, from the API client': setting('certificate', { certificate: 'expired', tests: ['is OK'] }),
  'heap too small for the runner': setting('out-of-memory', { env: { NODE_OPTIONS: '--max-old-space-size=12' } }),
  'web server finds its own port taken': setting('port-taken', { webServer: { url: 'http://127.0.0.1:$DEAD_PORT' } }),
  'stack: E2E_BROWSER is wrong': setting('browser', {
    app: 'stack',
    tests: ['orders on a stack'],
    env: { SHOP_BROWSER: '', E2E_BROWSER: '/no/such/chromium' },
  }),
};
