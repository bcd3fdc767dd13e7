import { printable, shorten, shownPath } from '../../common/index.ts';
import type { FailureDetails } from '../findings.ts';
import type { SourceLocation, TestResult } from '../results.ts';
import { readSourceLines } from './read-files.ts';

const LINES_EACH_SIDE = 5;
const DECLARATION = /^\s*(?:it|test|specify)(?:\.\w+)?\(\s*(['"`])(.+?)\1/;

export function sourceAround(location: SourceLocation | undefined, root: string): FailureDetails['source'] {
  const all = location && readSourceLines(location.file);
  if (!location?.line || !all || location.line > all.length) return undefined;
  const firstLine = Math.max(1, location.line - LINES_EACH_SIDE);
  const lines = all.slice(firstLine - 1, location.line + LINES_EACH_SIDE).map((line) => printable(shorten(line, 200)));
  return { file: shownPath(location.file, root), line: location.line, firstLine, lines };
}

/** Whether the test's own lines had loaded a page or sent a request before the one that failed. */
export function hadUsedApp({ location: start, errors: [error] }: TestResult): boolean {
  const end = error?.location;
  if (!start?.line || !end?.line || start.file !== end.file || end.line <= start.line) return false;
  const before = readSourceLines(start.file).slice(start.line - 1, end.line - 1);
  return before.some((line) => /\.(?:goto|click)\(|\brequest\.\w+\(|\bfetch\(/.test(line));
}

/** Adds the line that declares a failed test. JavaScript's reports lack the line, and Node's also the file. */
export function withDeclaration(test: TestResult, testFiles: string[]): TestResult {
  if (test.errors.length === 0 || test.location?.line) return test;
  const files = test.location ? [test.location.file] : testFiles;
  const [best] = files.flatMap((file) => declarationsOf(test.title, file)).sort((a, b) => b.length - a.length);
  return best ? { ...test, location: best.location } : test;
}

function declarationsOf(title: string, file: string): { location: SourceLocation; length: number }[] {
  return readSourceLines(file).flatMap((text, index) => {
    const own = DECLARATION.exec(text)?.[2];
    return own && title.endsWith(own) ? [{ location: { file, line: index + 1 }, length: own.length }] : [];
  });
}
