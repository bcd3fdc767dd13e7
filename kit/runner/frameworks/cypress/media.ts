import { statSync } from 'node:fs';
import { basename, sep } from 'node:path';
import type { TestResult } from '../../../triage/index.ts';
import { FLAKY_WITHOUT_ERROR, screenshotAt } from '../../../triage/index.ts';
import { pathsUnder } from '../../project/files.ts';

/** Adds the screenshots and videos that Cypress has made since `startedAt`. Only their names tell whose they are. */
export function withMedia(tests: TestResult[], folders: string[], startedAt: number): TestResult[] {
  const fresh = folders.flatMap(pathsUnder).filter((path) => statSync(path).mtimeMs >= startedAt);
  return tests.map((test) => {
    const spec = basename(test.location?.file ?? '');
    const screenshots = fresh.filter((path) => {
      const title = /^(.*?)(?: -- \w+ \w+ hook)? \(failed\).*\.png$/.exec(basename(path))?.[1];
      return title && path.includes(`${sep}${spec}${sep}`) && lettersOf(title) === lettersOf(test.title);
    });
    const videos = fresh.filter((path) => basename(path) === `${spec}.mp4`);
    return {
      ...test,
      // The report has only a test's last attempt.
      ...(test.status === 'passed' && screenshots.length > 0 && FLAKY_WITHOUT_ERROR),
      artifacts: [
        ...screenshots.map(screenshotAt),
        ...videos.map((path) => ({ name: 'video', contentType: 'video/mp4', path })),
      ],
    };
  });
}

/** Cypress drops from a title what a file's name cannot hold, and the report names a failed hook in it. */
function lettersOf(title: string): string {
  return title.replace(/"\w+ \w+" hook for /, '').replace(/[^\p{L}\p{N}]/gu, '');
}
