import { shownPath } from '../common/index.ts';
import type { RunResults, TestError } from './results.ts';

/** Names each stray `.only`: as an error where the run forbids it, and otherwise as a note. */
export function judgeFocus(results: RunResults): { errors: TestError[]; notes: string[] } {
  const { focused = [], forbidsFocus, root } = results;
  // Playwright's forbidOnly reports them itself, and each of its projects has its own copy of a test.
  const reported = new Set(results.errors.map(({ place }) => `${place?.file}:${place?.line}`));
  const places = new Map(focused.map((place) => [`${place.file}:${place.line}`, place]));
  const errors = [...places]
    .filter(([key]) => !reported.has(key))
    .map(([, place]) => ({
      message: `A focused test (.only) at ${shownPath(place.file, root)}:${place.line} leaves other tests out.`,
      place,
    }));
  if (forbidsFocus) return { errors, notes: [] };
  return { errors: [], notes: errors.map(({ message }) => `${message} "soundstage run" fails for it in CI.`) };
}
