import {
  connectionRefused,
  noTests,
  notFound,
  pageThrew,
  testTimedOut,
  unloadableConfig,
  unusable,
} from '../shared.ts';
import type { Signatures } from '../signature.ts';

export const testcafe: Signatures = {
  environment: [
    {
      kind: 'browser',
      headline: /^ERROR (?:Cannot|Unable to) find the browser\. "(.+?)(?::headless)?"/,
      cause: ([name]) => `TestCafe does not find the browser ${name}.`,
      fix: 'Install it, or name one that "npx testcafe --list-browsers" lists.',
    },
    {
      kind: 'display',
      headline: /^ERROR Your Linux (?:version|installation) does not have a graphic subsystem/,
      cause: 'The browser was asked for a window, and there is no display.',
      fix: 'Run it headless (E2E_HEADLESS=1), or under xvfb-run.',
    },
    {
      kind: 'browser',
      headline: /^ERROR (?:Error: )?(?:Cannot|Unable to) (?:establish one or more|open the ".*" browser)/,
      cause: 'The browser did not start, or did not connect to TestCafe.',
      fix: 'Check that it starts by hand. As root, Chrome needs --no-sandbox.',
    },
    unloadableConfig('TestCafe', /^ERROR Failed to (?:read|parse) the ".*" configuration file/),
    noTests(
      /^ERROR (?:No tests (?:match|found|to run)|Source files do not contain|Could not find test files|TestCafe could not find the test files)/,
      'Check the files and filters on the command line, and src in the config.',
    ),
    connectionRefused(
      /^Failed to load the page at "(\w+:\/\/[^/"]+)/,
      /ECONNREFUSED|^Error: (?:ConnectionRefused|NameNotResolved)$|Failed to find a DNS-record/m,
    ),
    {
      kind: 'time-out',
      headline: /^Run timeout of (\d+)ms exceeded\.$/,
      cause: ([limit]) => `The run did not end within ${Number(limit) / 1000} s.`,
      fix: 'Raise E2E_TIMEOUT, or runExecutionTimeout if the config sets it.',
    },
  ],
  failures: [
    notFound(
      /^(?:The|Cannot obtain information about the node because the) specified selector does not match any[^|]*\| (.*)/,
    ),
    unusable(/^The (?:action target \((.*)\) is|element that matches the specified selector is not visible)/),
    pageThrew(/^A JavaScript error occurred on "[\s\S]*?error details:\s*(.*)/),
    {
      category: 'navigation',
      pattern: /^Failed to load the page at "(.*?)"/,
      confidence: 'MEDIUM',
      cause: ([url]) => `${url} did not load: the app dropped the request, or went down.`,
    },
    testTimedOut(/^Test timeout of \d+ms exceeded\.$/),
  ],
};
