import { expect, test } from 'vitest';
import { BUGS, ENVIRONMENTS, KNOWN_MISSES } from '../testing/frameworks/labels.ts';
import { recordedRun } from '../testing/frameworks/recorded-run.ts';
import { triage } from '../triage.ts';

const labelOf = (title) => title.replace(/^shop › |^test_/, '').replaceAll('_', ' ');

test.for(Object.entries(BUGS))(
  'each bug in %s gets its category, and none is put on the environment',
  ([name, labels]) => {
    const { verdict, environment, groups } = triage(recordedRun(name));
    const categories = groups.flatMap(({ category, failures }) =>
      failures.map(({ title }) => [labelOf(title), category]),
    );

    expect([verdict, environment]).toEqual(['NEEDS_CONTEXT', []]);
    expect(Object.fromEntries(categories)).toEqual(labels);
  },
);

test.for(Object.entries({ ...ENVIRONMENTS, ...KNOWN_MISSES }))('%s is taken for: %s', ([name, expected]) => {
  const { environment, groups } = triage(recordedRun(name));

  expect([...environment.map(({ kind }) => kind), ...groups.map(({ category }) => category)]).toEqual([expected]);
});

test.for(['webdriverio-refused.xml', 'testcafe-refused.xml', 'script-py-refused.txt'])(
  'in %s, an app that had answered has gone down',
  (name) => {
    expect(triage({ ...recordedRun(name), appAnswered: true })).toMatchObject({
      verdict: 'NEEDS_CONTEXT',
      groups: [{ category: 'navigation' }],
    });
  },
);

/** Cypress and Robot could not be run. These follow the wording of their sources. */
test.for([
  [
    'CypressError: Timed out retrying after 4050ms: `cy.click()` failed because this element:\n\n`<a>`\n\nis being covered by another element:\n\n`<div>`',
    'blocked-interaction',
  ],
  [
    'CypressError: `cy.visit()` failed trying to load:\n\nhttp://localhost:3000/\n\nThe response we received from your web server was:\n\n  > 500: Internal Server Error',
    'navigation',
  ],
  [
    'CypressError: `cy.visit()` failed trying to load:\n\nhttp://localhost:3000/\n\nWe received this error at the network level:\n\n  > Error: connect ECONNREFUSED 127.0.0.1:3000',
    'connection-refused',
  ],
  [
    "AssertionError: Timed out retrying after 4000ms: expected '<p>' to have text 'connect ECONNREFUSED'",
    'assertion-mismatch',
  ],
  ["Element 'id:pay' did not appear in 5 seconds.", 'element-not-found'],
  ["Title should have been 'Shop' but was 'session not created'.", 'assertion-mismatch'],
  ["Condition 'return paid' did not become true in 5 seconds.", 'time-out'],
])('%j is taken for: %s', ([message, expected]) => {
  const tests = [{ title: 'pays', tags: [], status: 'failed', errors: [{ message }], artifacts: [] }];
  const { environment, groups } = triage({ framework: 'cypress', root: '/shop', tests, errors: [] });

  expect(environment[0]?.kind ?? groups[0].category).toBe(expected);
});
