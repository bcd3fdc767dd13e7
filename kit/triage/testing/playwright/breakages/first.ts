import { type Breakage, blocks, concerns, fails } from './breakage.ts';

const bug = (name, test, category, more = {}): Breakage => ({
  bug: name,
  tests: [test].flat(),
  label: fails(...[category].flat()),
  ...more,
});
const setting = (kind, more): Breakage => ({ tests: ['greets'], label: blocks(kind), ...more });
const onStack = (name, category, more = {}) => bug(name, 'orders on a stack', category, { app: 'stack', ...more });

/** The breakages that the signatures were tuned on. */
export const first: Record<string, Breakage> = {
  'button renamed': bug('renamed', 'adds', 'element-not-found'),
  'button renamed, until the test times out': bug('renamed', 'waits with no limit of its own', 'element-not-found'),
  'button twice': bug('twice', 'adds', 'element-not-found'),
  'click handler throws': bug('page-throws', 'adds', 'element-not-found'),
  'wrong count': bug('counts-twice', 'adds', 'assertion-mismatch'),
  'wrong JSON': bug('counts-twice', 'has an API', 'assertion-mismatch'),
  'item lost': bug('item-lost', 'lists', 'assertion-mismatch'),
  'page quotes errors of the environment': bug('quotes-errors', 'greets', 'assertion-mismatch'),
  'API answers with ECONNREFUSED': bug('database-refused', 'has an API', 'assertion-mismatch'),
  'wrong link': bug('wrong-link', 'checks out', 'navigation'),
  'redirect loop': bug('redirect-loop', 'greets', 'navigation'),
  'redirect to a dead port': bug('redirects-to-dead-port', 'greets', 'navigation'),
  'page never answers': bug('page-hangs', 'greets', 'navigation'),
  'app crashes, and the same test is refused': bug('crashes', 'comes back', 'navigation'),
  'app crashes, and later tests are refused': bug(
    'crashes',
    ['adds', 'greets', 'lists'],
    ['element-not-found', 'navigation'],
  ),
  'web server crashes in mid-run': bug('crashes', 'comes back', 'navigation', { app: 'web-server' }),
  'banner over the button': bug('overlay', 'adds', 'blocked-interaction'),
  'button disabled': bug('disabled', 'adds', 'blocked-interaction'),
  'field read-only': bug('read-only', 'notes', 'blocked-interaction'),
  'request never sent': bug('no-request', 'asks the server', 'time-out'),
  'API never answers': bug('api-hangs', 'has an API', 'time-out'),
  'API never answers a plain fetch': bug('api-hangs', 'fetches', 'time-out'),
  'logo in another colour': bug('red-logo', 'has its logo', 'visual-difference'),
  'logo wider': bug('wide-logo', 'has its logo', 'visual-difference'),
  'page allocates without end': bug('endless-allocation', 'adds', 'other', {
    config: { launchOptions: { args: ['--js-flags=--max-old-space-size=64'] }, use: { actionTimeout: 15_000 } },
  }),
  'web server throws at its start': bug('throws-at-start', 'greets', 'other', { app: 'web-server' }),
  'stack: 500 with a JSON log': onStack('json-500', 'element-not-found'),
  'stack: 500 with a text log': onStack('text-500', 'element-not-found'),
  'stack: service crashes': onStack('crashes', 'other'),
  'stack: service throws at its start': onStack('throws-at-start', 'other'),
  'stack: killed on purpose': bug('', 'outlives a kill', 'navigation', { app: 'stack' }),
  'syntax error in a spec': bug('', 'greets', 'other', { files: { 'syntax.spec.ts.txt': 'tests/syntax.spec.ts' } }),
  'test.only under forbidOnly': bug('', 'is focused', 'other', {
    files: { 'only.spec.ts.txt': 'tests/only.spec.ts' },
    config: { forbidOnly: true },
  }),
  'test.fail() passes': bug('', 'is known to be wrong', 'other'),
  'non-critical test fails': { bug: 'counts-twice', tests: ['counts'], label: concerns('assertion-mismatch') },
  flaky: {
    bug: 'wrong-once',
    tests: ['adds'],
    config: { retries: 1, use: { trace: 'on-first-retry' } },
    label: concerns('assertion-mismatch'),
  },
  'maxFailures after a non-critical test': bug(
    'counts-twice',
    ['counts', 'holds a large catalogue'],
    'assertion-mismatch',
    {
      config: { maxFailures: 1 },
    },
  ),

  'no browser at the path': setting('browser', { env: { SHOP_BROWSER: '/no/such/chromium' } }),
  'Firefox not installed': setting('browser', {
    config: { use: { browserName: 'firefox' } },
    env: { SHOP_BROWSER: '' },
  }),
  'headed with no display': setting('display', { config: { use: { headless: false } } }),
  'app not started': setting('connection-refused', { app: 'nobody', tests: ['greets', 'has an API'] }),
  'self-signed certificate': setting('certificate', { certificate: 'self-signed' }),
  'small heap': setting('out-of-memory', {
    tests: ['holds a large catalogue'],
    env: { NODE_OPTIONS: '--max-old-space-size=128' },
  }),
  'globalTimeout too short': setting('time-out', { config: { globalTimeout: 300 } }),
  'web server at another port': setting('time-out', {
    app: 'web-server',
    webServer: { env: { PORT: '0' }, timeout: 2000 },
  }),
  'web server command missing': setting('missing-program', {
    app: 'web-server',
    webServer: { command: 'no-such-server' },
  }),
  "web server's port taken": setting('port-taken', { webServer: {} }),
  'stack: no Docker engine': setting('docker', {
    app: 'stack',
    tests: ['orders on a stack'],
    env: { E2E_RUNTIME: 'docker' },
  }),
  'stack: command missing': setting('missing-program', {
    app: 'stack',
    tests: ['orders on a stack'],
    env: { COMMAND: 'no-such-server' },
  }),
  'Ctrl-C': setting('interrupted', { tests: ['has an API', 'is stopped by Ctrl-C'] }),
  'all skipped': setting('no-tests', { tests: ['is skipped'] }),
  'no test matches': setting('no-tests', { tests: ['no such title'] }),
  'no browser, and a bug in the API': {
    bug: 'counts-twice',
    tests: ['greets', 'has an API'],
    env: { SHOP_BROWSER: '/no/such/chromium' },
    label: { ...fails('assertion-mismatch'), environment: ['browser'] },
  },
};
