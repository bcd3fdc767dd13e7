import { expect, test } from 'vitest';
import { BATCHES } from './testing/playwright/breakages/index.ts';
import { score } from './testing/playwright/score.ts';

const runs = score();
const found = (name) => runs.find((run) => run.name === name).found;
const names = (some) => some.map(({ name }) => name);

test('every breakage has a recording', () => {
  expect(names(runs).sort()).toEqual(Object.values(BATCHES).flatMap(Object.keys).sort());
  expect(runs.length).toBeGreaterThanOrEqual(40);
});

test('at least 95% of the recorded runs get the right verdict, kinds and categories', () => {
  const wrong = runs.filter(({ isRight }) => !isRight);
  expect(1 - wrong.length / runs.length, names(wrong).join(', ')).toBeGreaterThanOrEqual(0.95);
});

test('no bug is called a failure of the environment', () => {
  const blamed = runs.filter(({ label, said }) => said.environment.some((kind) => !label.environment.includes(kind)));
  expect(names(blamed)).toEqual([]);
});

test('no broken run gets a milder verdict than its label', () => {
  expect(
    names(runs.filter(({ label, said }) => said.verdict.startsWith('DONE') && said.verdict !== label.verdict)),
  ).toEqual([]);
});

test.each([
  ['button renamed', "Nothing matches getByRole('button', { name: 'Add' })"],
  ['banner over the button', '<div class="cookie-banner"> lies over'],
  ['wrong count', `getByRole('status') gave "2", where toHaveText expected "1"`],
  ['wrong JSON', 'has "count": 2, where "count": 1 was expected'],
  ['wrong link', 'The page is at "/help", where "/checkout" was expected'],
  ['web server throws at its start', "TypeError: Cannot read properties of undefined (reading 'open')"],
  ['stack: service crashes', 'shop crashed with exit code 1: RangeError: the cart has no room'],
  ['stack: 500 with a text log', 'POST /api/cart answered 500, and shop logged: TypeError'],
  ['stack: killed on purpose', 'kill of shop'],
  ['stack: click handler throws', 'The page threw TypeError'],
  ['sign-in asks for a wrong table', 'POST /api/session answered 500, and backend logged: SqliteError: no such table'],
])('the cause is named: %s', (name, cause) => {
  expect(found(name).groups.map((group) => group.cause)).toEqual([expect.stringContaining(cause)]);
});

test('a flaky test has the screenshot of its failure, and the trace of its retry', () => {
  expect(found('flaky').groups[0].failures[0].details.artifacts).toEqual([
    { kind: 'screenshot', path: 'test-results/shop-adds/test-failed-1.png' },
    { kind: 'trace', path: 'test-results/shop-adds-retry1/trace.zip' },
  ]);
});
