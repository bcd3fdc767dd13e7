import { statSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { FLAKY_WITHOUT_ERROR, screenshotAt, type TestResult } from '../../../triage/index.ts';
import { pathsUnder } from '../../project/files.ts';

/** Adds the screenshots and videos that Cypress has made since `startedAt`. They are matched to tests by name. */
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
      // The report has only the last attempt, so a screenshot of a failure is the only sign of a retry.
      ...(test.status === 'passed' && screenshots.length > 0 && FLAKY_WITHOUT_ERROR),
      artifacts: [
        ...screenshots.map(screenshotAt),
        ...videos.map((path) => ({ name: 'video', contentType: 'video/mp4', path })),
      ],
    };
  });
}

/** Reduces a title for comparison. File names lack some characters, and the report adds the name of a failed hook. */
function lettersOf(title: string): string {
  return title.replace(/"\w+ \w+" hook for /, '').replace(/[^\p{L}\p{N}]/gu, '');
}
