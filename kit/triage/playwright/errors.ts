import { excerpt } from '../../common/index.ts';
import type { TestError } from '../results.ts';

/** The lines that Playwright adds to a message: those of a code frame, and those of a stack trace. */
const CODE_FRAME = /^>? *\d* \|(?: |$)/;
const STACK_FRAME = /^ {3,}at (?:.*:\d+(?::\d+)?\)?|.*<anonymous>\)?|.*\(index \d+\))$/;

/** An error as a reporter gets it, or as the JSON report has it, with code frame, stack and cause in its message. */
export interface PlaywrightError {
  message?: string;
  value?: string;
  location?: { file: string; line: number };
  cause?: PlaywrightError;
}

export function toTestError(error: PlaywrightError): TestError {
  const lines = excerpt(textOf(error)).split('\n');
  const message = lines
    .filter((line) => !CODE_FRAME.test(line) && !STACK_FRAME.test(line))
    .join('\n')
    .replace(/^\[cause\]: /gm, 'Caused by: ')
    .replace(/\n+(?=\nCaused by: )|\n+(?=\n\n)/g, '')
    .trim();
  const { location } = error;
  return { message, place: location && { file: location.file, line: location.line } };
}

function textOf({ message, value, cause }: PlaywrightError): string {
  return `${message || value || ''}${cause ? `\n[cause]: ${textOf(cause)}` : ''}`;
}
