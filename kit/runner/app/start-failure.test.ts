import { expect, test } from 'vitest';
import { triageOf } from '../../triage/testing/runs.ts';
import { AppCrashError, startFailureError } from './start-failure.ts';
import { DEFAULT_URL } from './url.ts';

const explain = (output, outcome) => startFailureError('npm start', DEFAULT_URL, output, outcome);

test.each([
  ['exits with words of its own', 'the price list is corrupt', { code: 3 }, 'MEDIUM', 'exited with code 3'],
  ['ends without listening', '', { code: 0 }, 'MEDIUM', 'exited with code 0'],
  ['has a segmentation fault', '', { signal: 'SIGSEGV' }, 'MEDIUM', 'SIGSEGV'],
  ['throws after a warning', 'cache: ECONNREFUSED, going on\nTypeError: no', { code: 1 }, 'HIGH', 'TypeError: no'],
  ['throws in the words of a shell', 'Error: route /cart: not found', { code: 1 }, 'HIGH', 'route /cart'],
  ['throws under a watcher', 'API at http://localhost:4000\nTypeError: no', 30, 'HIGH', 'TypeError: no'],
])('an app that %s is no failure of the environment', (_, output, outcome, confidence, words) => {
  const error = explain(output, outcome);

  expect(error).toBeInstanceOf(AppCrashError);
  expect(triageOf([], { errors: [{ message: error.message }] })).toMatchObject({
    verdict: 'NEEDS_CONTEXT',
    groups: [{ confidence, cause: expect.stringContaining(words) }],
  });
});

test.each([
  ['sh: 1: vite: not found', { code: 127 }, 'missing-program'],
  ['sh: 1: ./serve: Permission denied', { code: 126 }, 'missing-program'],
  ['cannot run go in /shop: ENOENT', { code: 127 }, 'missing-program'],
  ["Error: Cannot find module 'express'", { code: 1 }, 'missing-program'],
  ['Error: listen EADDRINUSE: address already in use :::4000', { code: 1 }, 'port-taken'],
  ['TypeError: fetch failed\n  [cause]: Error: connect ECONNREFUSED ::1:5432', { code: 1 }, 'connection-refused'],
  ['Listening at http://localhost:4000', 30, 'time-out'],
])('the environment is blamed for "%s"', (output, outcome, kind) => {
  expect(explain(output, outcome)).toMatchObject({ kind });
});
