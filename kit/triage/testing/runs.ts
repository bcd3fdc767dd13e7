import { triage } from '../triage.ts';

export const MISMATCH = 'Error: expect(received).toBe(expected) // Object.is equality\n\nExpected: 1\nReceived: 2';
export const NO_BROWSER = "Error: browserType.launch: Failed to launch chromium because executable doesn't exist at /x";
export const REFUSED =
  'Error: page.goto: net::ERR_CONNECTION_REFUSED at http://localhost:3000/\nCall log:\n  - navigating to "http://localhost:3000/"';

export function passing(more = {}) {
  return { title: 'a test', tags: [], status: 'passed', errors: [], artifacts: [], ...more };
}

export function failing(message, more = {}) {
  return passing({ status: 'failed', errors: [{ message }], ...more });
}

export function triageOf(tests, more = {}) {
  return triage({ framework: 'playwright', root: '/project', tests, errors: [], ...more });
}
