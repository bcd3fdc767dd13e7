import { expect, test } from 'vitest';
import { recordedRun } from '../testing/frameworks/recorded-run.ts';
import { readJunit } from './read-junit.ts';

test.each([
  ['cart › adds @non-critical', ['@non-critical']],
  ['cart › "before each" hook for "adds @non-critical"', []],
  ['cart @non-critical › "before all" hook for "adds"', ['@non-critical']],
  ['cart @non-critical › "after all" hook for "adds"', []],
])('the tags of %s are %j', (title, tags) => {
  expect(readJunit(`<testcase name='${title}'/>`, 'mocha', '/shop')).toMatchObject([{ tags }]);
});

test.for([
  ['webdriverio-bugs.xml', '/shop/test/fail.e2e.js', 4],
  ['testcafe-bugs.xml', '/shop/tests/fail.js', 4],
  ['mocha-bugs.xml', '/shop/test/shop.test.js', 14],
  ['pytest-bugs.xml', '/shop/tests/test_shop.py', 9],
  ['script-py-refused.txt', '/shop/smoke_test.py', 11],
])('the first failure in %s is placed in the project, and not in a library', ([name, file, line]) => {
  const { errors } = recordedRun(name).tests.find(({ status }) => status === 'failed');

  expect(errors[0].location).toEqual({ file, line });
});

test('a test that TestCafe calls unstable is flaky, and has its screenshot', () => {
  expect(recordedRun('testcafe-flaky.xml').tests).toMatchObject([
    { title: 'shop › flaky', status: 'flaky', artifacts: [{ path: expect.stringMatching(/^\/shop\/.*1\.png$/) }] },
  ]);
});

test('a long report is read whole, with its tags and escapes', () => {
  const failure = `<failure message="1 &lt; 2&#10;${'&quot;'.repeat(50)}"/>`;
  const xml = `<testsuite>${`<testcase name="007 @non-critical ann@shop">${failure}</testcase>`.repeat(3000)}</testsuite>`;

  const tests = readJunit(xml, 'mocha', '/shop');

  expect(tests).toHaveLength(3000);
  expect(tests.at(-1)).toMatchObject({ tags: ['@non-critical'], errors: [{ message: `1 < 2\n${'"'.repeat(50)}` }] });
});
