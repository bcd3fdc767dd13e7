import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, runJson, scriptProject, serve } from '../testing/project.ts';
import { findFocused } from './find-focused.ts';

const linesOf = (source, name = 'a.spec.ts') =>
  findFocused([join(project({ [name]: source }), name)]).map(({ line }) => line);

test.each([
  "it.only('adds', () => {});",
  "describe.only('cart', function (this: Suite) {});",
  "context('cart', () => { specify.only(title, adds); });",
  "it.only.each([1])('adds', () => {});",
  "signedIn.only('adds', async () => {});",
  'fixture.only`cart`.page`/`;',
  "test.meta({ a: 1 }).only('adds', async () => {});",
  "test('adds', async () => {}).only;",
  "test('adds', { only: true }, () => {});",
  "fit('adds', () => {});",
  "fdescribe('cart', () => {});",
])('a focus is found in %s', (source) => {
  expect(linesOf(`const title = <string>name;\n${source}`)).toEqual([2]);
});

test.each([
  "// it.only('adds', () => {});",
  "/*\nit.only('adds', () => {});\n*/",
  `it("finds it.only('a', () => {})", () => {});`,
  "const sample = `\nit.only('adds', () => {});`;",
  'expect(text).to.match(/it.only(x)/);',
  "cy.mount(<p>Don't use it.only('a')</p>);",
  'for (const test of cases) (test.only ? first : rest).push(test);',
  "query.only('name');",
  "fit('cover', image);",
  "test('adds', { only: false }, () => {});",
])('no focus is found in %s', (source) => {
  expect(linesOf(source, 'a.cy.js')).toEqual([]);
});

test('a focused Selenium test is named, and fails the run in CI', async () => {
  const { url } = await serve();
  const dir = scriptProject("const { test } = require('node:test');\ntest.only('adds', () => {});");

  expect(await runJson(dir, { BASE_URL: url, CI: 'false' })).toMatchObject({
    exitCode: 0,
    notes: expect.arrayContaining([expect.stringContaining('(.only) at smoke.js:4')]),
  });
  expect(await runJson(dir, { BASE_URL: url, CI: 'woodpecker' })).toMatchObject({
    exitCode: 1,
    groups: [{ failures: [{ file: 'smoke.js', line: 4 }] }],
  });
});
