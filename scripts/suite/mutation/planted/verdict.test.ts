import { expect, test } from 'vitest';
import { judge } from './verdict.ts';

const inTest = (message) => ({ where: 'a.spec.ts:3 a test', message });
const FAILED = 'Error: expect(locator).toHaveText(expected) failed\n\nLocator: …';
const CODE = "\n\n> 12 |   await button.click();\n  13 |   expect(received).toBe('x');";

test.each([
  ['caught', FAILED],
  ['caught', 'Error: the audit log\n\nexpect(received).toEqual(expected) // deep equality'],
  ['caught', 'Error: the audit log\n\nthe audit log\n\nexpect(received).toEqual(expected)'],
  ['no assertion failed', `Test timeout of 30000ms exceeded.\n${FAILED}`],
  ['no assertion failed', `TimeoutError: page.goto: Timeout 15000ms exceeded.${CODE}`],
  ['no assertion failed', `Error: POST /api/sync answered 500${CODE}`],
  ['no assertion failed', `Error: 1-login: backend exited (exit code 1).\n  backend | Out of memory\n${FAILED}`],
])('%s: %j', (kind, message) => {
  expect(judge(inTest(message), true).kind).toBe(kind);
});

test('a run with no failure is a survivor, and a failure outside the tests is no catch', () => {
  expect(judge(undefined, true).kind).toBe('survived');
  expect(judge({ where: 'the run', message: FAILED }, true).kind).toBe('did not run');
});

test('a failed assertion is no catch when the mutated file was never loaded', () => {
  expect(judge(inTest(FAILED), false)).toMatchObject({
    kind: 'did not run',
    failure: { message: expect.stringContaining('no log shows that the mutated file was loaded') },
  });
});
