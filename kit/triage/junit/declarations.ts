import { readEnd } from '../files.ts';
import type { Place, TestResult } from '../results.ts';

const LARGEST_SOURCE = 2 * 1024 * 1024;
const DECLARATION = /^\s*(?:it|test|specify)(?:\.\w+)?\(\s*(['"`])(.+?)\1/;

/** Finds the line that declares a failed test, which JavaScript's reports leave out. Node's leaves out the file too. */
export function withDeclaration(test: TestResult, testFiles: string[]): TestResult {
  if (test.errors.length === 0 || test.place?.line) return test;
  const files = test.place ? [test.place.file] : testFiles;
  const [best] = files.flatMap((file) => declarationsOf(test.title, file)).sort((a, b) => b.length - a.length);
  return best ? { ...test, place: best.place } : test;
}

function declarationsOf(title: string, file: string): { place: Place; length: number }[] {
  const source = readEnd(file, LARGEST_SOURCE);
  return (source?.isWhole ? source.text.split('\n') : []).flatMap((text, index) => {
    const own = DECLARATION.exec(text)?.[2];
    return own && title.endsWith(own) ? [{ place: { file, line: index + 1 }, length: own.length }] : [];
  });
}
