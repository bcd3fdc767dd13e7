import { test } from '@playwright/test';

type Step = <T>(title: string, body: () => T | Promise<T>) => Promise<T>;

const step =
  (word: string): Step =>
  (title, body) =>
    test.step(`${word} ${title}`, body, { location: callerOfStep() });

/** The steps are not exported one by one, because `await import()` would call a module's `then`. */
export const steps: Record<'given' | 'when' | 'then', Step> = {
  given: step('Given'),
  when: step('When'),
  // biome-ignore lint/suspicious/noThenProperty: it is the word that people look for
  then: step('Then'),
};

/** The location of the step's caller, so that the report shows the spec's line and not one of this file. */
function callerOfStep(): { file: string; line: number; column: number } | undefined {
  const [, file, line, column] =
    /(?:\(|at )(?:file:\/\/)?([^(]+):(\d+):(\d+)\)?$/.exec(new Error().stack?.split('\n')[3] ?? '') ?? [];
  return file ? { file: decodeURI(file), line: Number(line), column: Number(column) } : undefined;
}
