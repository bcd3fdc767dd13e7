import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathsUnder } from '../project/files.ts';

/*
 * A JUnit report cannot say that a run was cut short, or failed for a reason other than its tests. The kit's plugins
 * for Mocha, Node's runner and WebdriverIO write such reasons to text files beside the reports.
 */

export function recordOtherFailure(reportDir: string, name: string, reason: string): void {
  writeFileSync(join(reportDir, `${name}.txt`), reason);
}

export function clearOtherFailure(reportDir: string, name: string): void {
  rmSync(join(reportDir, `${name}.txt`), { force: true });
}

export function readOtherFailure(reportDir: string): string | undefined {
  const path = pathsUnder(reportDir).find((file) => file.endsWith('.txt'));
  return path && readFileSync(path, 'utf8');
}

export function stoppedEarly(framework: string): string {
  return `${framework} is set to stop at a failure, so critical tests may not have run.`;
}
