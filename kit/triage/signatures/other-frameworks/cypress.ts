import { START_THE_APP } from '../node.ts';
import type { Signatures } from '../signature.ts';
import { covered, notFound, pageThrew, unloadableConfig, unusable, waitedInVain } from './wording.ts';

/** After the error's name, and what Cypress says of hooks and of retrying. */
const said = ({ source }: RegExp): RegExp =>
  new RegExp(`^(?:\\w+Error: )?(?:"[\\w ]+" hook failed: )?(?:Timed out retrying(?: after \\d+ms)?: )?(?:${source})`);

export const cypress: Signatures = {
  environment: [
    {
      kind: 'browser',
      headline:
        /^(?:No version of Cypress is installed in:|The cypress npm package is installed, but the Cypress binary is missing)/,
      cause: "Cypress's own program is not installed.",
      fix: 'Run: npx cypress install',
    },
    {
      kind: 'browser',
      headline:
        /^(?:Browser: '?(.+?)'? was not found on your system|We could not identify a known browser at the path)/,
      cause: ([name]) => `Cypress does not find the browser ${name}`.trim(),
      fix: 'Install it, or name one that "npx cypress info" lists.',
    },
    {
      kind: 'display',
      headline: /^(?:\[FAILED\] )?Your system is missing the dependency: Xvfb/,
      cause: 'Cypress needs a display even when it is headless, and Xvfb is not installed.',
      fix: 'Install the system package xvfb.',
    },
    {
      kind: 'browser',
      headline: /^(?:\[FAILED\] )?Cypress failed to start\./,
      cause: 'Cypress cannot start, most often for want of a system library.',
      fix: 'Run "npx cypress verify", and install what it names.',
    },
    {
      kind: 'connection-refused',
      headline: /^Cypress failed to verify that your server is running/,
      unless: 'the-app-answered',
      cause: "Nothing answers at Cypress's baseUrl.",
      fix: START_THE_APP,
    },
    {
      kind: 'connection-refused',
      headline: said(/`cy\.(?:visit|request)\(\)` failed trying to load:/),
      detail: /^ *> Error: connect ECONNREFUSED (\S+)/m,
      unless: 'the-app-answered',
      cause: ([address]) => `Nothing accepts connections at ${address}.`,
      fix: START_THE_APP,
    },
    unloadableConfig(
      'Cypress',
      /^Your configFile (?:is invalid|threw an error from):|^Your configFile at .* set an invalid value/,
    ),
    {
      kind: 'no-tests',
      headline: /^Can't run because no spec files were found/,
      cause: 'No spec was found.',
      fix: 'Check the files on the command line, and specPattern in the config.',
    },
  ],
  failures: [
    notFound(said(/Expected to find (?:element|content): (`.*?`|'.*')/)),
    covered(said(/`cy\.\w+\(\)` failed because[\s\S]*?is being covered by another element:\s*`(.*)`/)),
    unusable(
      said(
        /`cy\.\w+\(\)` (?:failed because (?:this element|the page updated|the center of|it targeted a)|could not be issued because)/,
      ),
    ),
    pageThrew(said(/The following error originated from your application code[^>]*> (.*)/)),
    {
      category: 'navigation',
      pattern: said(/`cy\.(?:visit|request)\(\)` failed (?:trying to load|on):\s*(\S+)[^>]*> (.*)/),
      confidence: 'HIGH',
      cause: ([url, problem]) => `${url} did not load: ${problem}`,
    },
    {
      category: 'navigation',
      pattern: said(/Timed out after waiting `\d+ms` for your remote page to load/),
      confidence: 'MEDIUM',
      cause: 'A page did not finish loading in time: the app hangs on a request.',
    },
    {
      category: 'visual-difference',
      pattern: said(/Image was [\d.]+% different from saved snapshot/),
      confidence: 'HIGH',
      cause: 'The page differs from its baseline image.',
    },
    waitedInVain(said(/`cy\.wait\(\)` timed out waiting `\d+ms` for (.*?`)\./)),
    {
      category: 'assertion-mismatch',
      pattern: /^AssertionError: Timed out retrying(?: after \d+ms)?: (.*)/,
      confidence: 'MEDIUM',
      cause: ([what]) => `An assertion failed: ${what}`,
    },
  ],
};
