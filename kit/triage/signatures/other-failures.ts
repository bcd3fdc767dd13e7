/**
 * The lines in which a framework says that it failed a run for more than its tests, or stopped before their end.
 * Its exit code is then the same as for a failed test, and its report does not tell.
 */
const OTHER_FAILURES = [
  /^An error was thrown in your plugins file while executing the handler for .*/m, // Cypress
  /Error in (?:fixture|testRun)\.after hook/, // TestCafe
  /^(?:Also )?(?:parent )?suite teardown failed\b/im, // Robot Framework
  /^FAIL Required test coverage of .*/m, // pytest-cov
  /(?<=^!+ )(?:stopping after \d+ failures|xdist\.dsession\.Interrupted: .*)/m, // pytest
  /[\d.]+% \w+ coverage does not meet threshold of .*/, // node:test
];

export function otherFailureIn(output: string): string | undefined {
  const line = OTHER_FAILURES.map((pattern) => pattern.exec(output)?.[0]).find(Boolean);
  return line && `The test runner also reported: ${line}`;
}
