import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, read, runJson, serve } from '../../testing/project.ts';

/** Stands in for Cypress, whose program is no package. Its report and file names follow Cypress's documentation. */
const CYPRESS = `#!/usr/bin/env node
const fs = require('node:fs');
const { CYPRESS_BASE_URL, CYPRESS_RETRIES } = process.env;
fs.writeFileSync('called.json', JSON.stringify({ args: process.argv.slice(2), CYPRESS_BASE_URL, CYPRESS_RETRIES }));
for (const name of ['pays', 'adds']) fs.writeFileSync('cypress/screenshots/cart.cy.js/cart -- ' + name + ' (failed).png', '');
fs.writeFileSync(/mochaFile=([^,]+)/.exec(process.argv.join())[1].replace('[hash]', '1'), fs.readFileSync('report.xml'));
process.exit(1);`;

const REPORT = `<testsuites name="Mocha Tests">
  <testsuite name="Root Suite" file="cypress/e2e/cart.cy.js"></testsuite>
  <testsuite name="cart">
    <testcase name="cart opens" classname="opens"></testcase>
    <testcase name="cart adds" classname="adds"></testcase>
    <testcase name="cart pays" classname="pays">
      <failure message="Timed out retrying after 4000ms: Expected to find element: \`#pay\`, but never found it." type="AssertionError"><![CDATA[AssertionError: Timed out
    at Context.eval (webpack://shop/./cypress/e2e/cart.cy.js:2:7)]]></failure>
    </testcase>
  </testsuite>
</testsuites>`;

test("Cypress gets the URL, the settings and the files, and its report is joined with this run's screenshots", async () => {
  const { url } = await serve();
  const stale = 'cypress/screenshots/cart.cy.js/cart -- opens (failed).png';
  const dir = project({
    'node_modules/.bin/cypress': CYPRESS,
    'report.xml': REPORT,
    'cypress.config.js': `module.exports = { e2e: { baseUrl: '${url}', setupNodeEvents() { throw new Error(); } } };`,
    'cypress/e2e/cart.cy.js': "it('pays', () => {\n  cy.get('#pay').click();\n});",
    [stale]: '',
  });
  utimesSync(join(dir, stale), 0, 0);

  const result = await runJson(dir, { E2E_RETRIES: '2', E2E_WORKERS: '2' }, [
    'cypress/e2e/cart.cy.js',
    '--browser',
    'edge',
  ]);

  const { args, ...variables } = JSON.parse(read(dir, 'called.json'));
  expect(variables).toEqual({ CYPRESS_BASE_URL: url, CYPRESS_RETRIES: '2' });
  expect(args.slice(-4)).toEqual(['--spec', join(dir, 'cypress/e2e/cart.cy.js'), '--browser', 'edge']);
  expect(result).toMatchObject({
    counts: { passed: 1, flaky: 1, failed: 1 },
    notes: [expect.stringContaining('E2E_WORKERS')],
  });
  expect(result.groups[0]).toMatchObject({
    category: 'element-not-found',
    failures: [{ line: 1, details: { source: { line: 2 }, artifacts: [{ path: stale.replace('opens', 'pays') }] } }],
  });
});
