import { expect, test } from 'vitest';
import { tempFile } from '../../testing/helpers.ts';
import { failing, triageOf } from '../testing/runs.ts';

const MISSING = "locator.click: Timeout 1ms exceeded.\nCall log:\n  - waiting for getByText('Pay')";
const failed = (path, outcome) => `request failed: POST http://127.0.0.1:1${path} ${outcome}`;

/** The triage of a failure with these logs, whose lines are `[second, text]`. */
function groupWith(browser, api) {
  const artifacts = Object.entries({ 'browser-console.log': browser, 'api.log': api }).map(([name, lines]) => ({
    name,
    contentType: 'text/plain',
    path: tempFile(name, lines.map(([second, text]) => `${new Date(second * 1000).toISOString()} ${text}`).join('\n')),
  }));
  const [group] = triageOf([failing(MISSING, { artifacts })]).groups;
  return { ...group, ...group.failures[0].details };
}

test.each([
  ['pino', ['{"level":"error","err":{"type":"SqliteError","message":"locked"},"msg":"x"}'], 'SqliteError: locked'],
  ['JSON with no exception', ['{"severity":"ERROR","message":"no price"}'], 'no price'],
  [
    'Python',
    ['ERROR in app', 'Traceback (most recent call last):', '  File "a.py"', "KeyError: 'id'"],
    "KeyError: 'id'",
  ],
  [
    'Java',
    ['java.lang.IllegalStateException: closed', '\tat a.B.c(B.java:1)'],
    'java.lang.IllegalStateException: closed',
  ],
  ['PostgreSQL', ['[7] ERROR:  relation "cart" does not exist'], '[7] ERROR: relation "cart" does not exist'],
])('a 500 is explained by the error in a log of %s', (_, lines, message) => {
  const log = [...lines, '{"level":"info","msg":"ERROR is a word"}'].map((line) => [10, line]);
  expect(groupWith([[10, failed('/pay?token=secret', 500)]], log)).toMatchObject({
    cause: `POST /pay answered 500, and api logged: ${message}`,
    confidence: 'HIGH',
    request: { method: 'POST', path: '/pay', status: 500 },
  });
});

test('the error is that of the same moment', () => {
  const log = [1, 9, 10, 30].map((second) => [second, `Error: at second ${second}`]);
  expect(groupWith([[10, failed('/pay', 500)]], log).serviceError.message).toBe('Error: at second 10');
  expect(groupWith([[20, failed('/pay', 500)]], log)).toMatchObject({ serviceError: undefined, confidence: 'MEDIUM' });
});

test('a 500 outranks later refusals, and cancelled requests and icons do not count', () => {
  const noise = [failed('/next', 'net::ERR_ABORTED'), failed('/favicon.ico', 404)].map((line) => [3, line]);
  expect(groupWith([[1, failed('/pay', 500)], [2, failed('/me', 401)], ...noise], []).request.path).toBe('/pay');
  expect(groupWith(noise, []).request).toBeUndefined();
});

test('a request that fails during a fault of the test is not made the cause', () => {
  const { cause } = groupWith(
    [[2, failed('/pay', 502)]],
    [
      [1, '--- kill'],
      [2, 'Error: gone'],
    ],
  );
  expect(cause).toMatch(/^Nothing matches getByText\('Pay'\).*kill of api\.$/);
});

test('an uncaught error of the page is the cause', () => {
  expect(groupWith([[1, 'uncaught: TypeError: no cart']], []).cause).toBe('The page threw TypeError: no cart');
});
