import { expect, test } from 'vitest';
import { runJson, scriptProject, serve } from '../../testing/project.ts';

const HEAD = "const { after, describe, test } = require('node:test');\n";
const MINOR = "test('is minor @non-critical', () => { throw new Error('minor'); });";
const THROWS = "after(() => { throw new Error('no clean-up'); });";
/** It ends the process once the result of the test before it has been sent. */
const EXITS = "test('exits', () => new Promise(() => process.stdout.write('', () => setImmediate(process.exit, 1))));";

test.for([
  ['nothing else', MINOR, 'DONE_WITH_CONCERNS'],
  ["a file's hook that throws", MINOR + THROWS, 'NEEDS_CONTEXT'],
  ["a group's hook that throws", `describe('cart', () => { ${MINOR} ${THROWS} });`, 'NEEDS_CONTEXT'],
  ['a test that ends the process', MINOR + EXITS, 'NEEDS_CONTEXT'],
])("the verdict under Node's runner for a non-critical failure and %s", async ([, tests, verdict]) => {
  const { url } = await serve();

  expect(await runJson(scriptProject(HEAD + tests), { BASE_URL: url })).toMatchObject({ verdict });
});

test('a retry of one file does not hide that another failed outside its tests', async () => {
  const { url } = await serve();
  const flaky = `test('is flaky', () => {
    const fs = require('node:fs');
    if (!fs.existsSync('tried')) fs.writeFileSync('tried', ''), require('node:assert').fail();
  });`;
  const other = `const selenium = require('selenium-webdriver');\n${HEAD}describe('cart', () => { test('adds', () => {}); ${THROWS} });`;
  const dir = scriptProject(HEAD + flaky, { 'cart.test.js': other });

  expect(await runJson(dir, { BASE_URL: url, E2E_RETRIES: '1' })).toMatchObject({ exitCode: 1, counts: { flaky: 1 } });
});
