import { printable, shorten, shownPath } from '../../common/index.ts';
import { readEnd } from '../files.ts';
import type { Details } from '../findings.ts';
import type { Place, TestResult } from '../results.ts';

const LARGEST_SOURCE = 2 * 1024 * 1024;
const LINES_EACH_SIDE = 5;

export function sourceAround(place: Place | undefined, root: string): Details['source'] {
  const all = place && linesOf(place.file);
  if (!place?.line || !all || place.line > all.length) return undefined;
  const firstLine = Math.max(1, place.line - LINES_EACH_SIDE);
  const lines = all.slice(firstLine - 1, place.line + LINES_EACH_SIDE).map((line) => printable(shorten(line, 200)));
  return { file: shownPath(place.file, root), line: place.line, firstLine, lines };
}

/** Whether the test's own lines had loaded a page or sent a request before the one that failed. */
export function hadUsedApp({ place: start, errors: [error] }: TestResult): boolean {
  const end = error?.place;
  if (!start?.line || !end?.line || start.file !== end.file || end.line <= start.line) return false;
  const before = linesOf(start.file)?.slice(start.line - 1, end.line - 1) ?? [];
  return before.some((line) => /\.(?:goto|click)\(|\brequest\.\w+\(|\bfetch\(/.test(line));
}

function linesOf(file: string): string[] | undefined {
  const content = readEnd(file, LARGEST_SOURCE);
  return content?.isWhole ? content.text.trimEnd().split(/\r?\n/) : undefined;
}
