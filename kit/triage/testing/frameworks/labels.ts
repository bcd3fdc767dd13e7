/*
 * What real runs under `soundstage run` wrote, each against a small shop that was broken on purpose. The labels are
 * model-labelled, by what was broken. Paths are replaced, and library frames and pytest's source listings are cut.
 * docs/tested.md has the versions.
 */

const SELENIUM_BUGS = {
  'missing button': 'element-not-found',
  'wrong total': 'assertion-mismatch',
  'error on the page': 'assertion-mismatch',
  'covered button': 'blocked-interaction',
  'hidden button': 'blocked-interaction',
  'endless wait': 'time-out',
  'app crashes': 'navigation',
};

/** For each run, the category of each failed test. */
export const BUGS = {
  'webdriverio-bugs.xml': {
    'missing button': 'element-not-found',
    'missing in expect': 'element-not-found',
    'missing in wait': 'element-not-found',
    'wrong total': 'assertion-mismatch',
    'error on the page': 'assertion-mismatch',
    'wrong number': 'assertion-mismatch',
    'covered button': 'blocked-interaction',
    'hidden button': 'blocked-interaction',
    'endless wait': 'time-out',
    'slow test': 'time-out',
  },
  'testcafe-bugs.xml': {
    'missing button': 'element-not-found',
    'missing in expect': 'element-not-found',
    'wrong total': 'assertion-mismatch',
    'error on the page': 'assertion-mismatch',
    'hidden button': 'blocked-interaction',
    'script error': 'other',
    'dropped connection': 'navigation',
  },
  'mocha-bugs.xml': { ...SELENIUM_BUGS, 'missing in wait': 'element-not-found' },
  'node-bugs.xml': { ...SELENIUM_BUGS, 'missing in wait': 'element-not-found' },
  'pytest-bugs.xml': SELENIUM_BUGS,
  'script-js-missing.txt': { script: 'element-not-found' },
  'script-py-wrong-title.txt': { script: 'assertion-mismatch' },
};

/** For each run, what was wrong with its environment. */
export const ENVIRONMENTS = {
  'cypress-no-program.txt': 'browser',
  'webdriverio-dead-browser.xml': 'browser',
  'webdriverio-no-display.xml': 'display',
  'webdriverio-refused.xml': 'connection-refused',
  'webdriverio-no-test.txt': 'no-tests',
  'testcafe-no-browser.txt': 'browser',
  'testcafe-no-display.txt': 'display',
  'testcafe-refused.xml': 'connection-refused',
  'testcafe-no-test.txt': 'no-tests',
  'mocha-no-browser.xml': 'browser',
  'mocha-no-driver.xml': 'browser',
  'mocha-no-display.xml': 'display',
  'pytest-no-browser.xml': 'browser',
  'pytest-no-test.txt': 'no-tests',
  'script-js-refused.txt': 'connection-refused',
  'script-py-refused.txt': 'connection-refused',
};

/** What the triage says instead, where the framework's message does not hold the cause. */
export const KNOWN_MISSES = {
  // ChromeDriver says only that Chrome has exited.
  'webdriverio-no-display.xml': 'browser',
  'mocha-no-display.xml': 'browser',
};
