import { describeExit } from '../../common/index.ts';
import type { ProcessResult, TestResult } from '../results.ts';
import { locationIn, unwrapMessage } from './error-text.ts';

const ERROR_LINE = /^[ \t]*((?:\w+\.)*\w*(?:Error|Exception)(?: \[\w+\])?(?::.*)?|expect\(.*)$/gm;
const SHOWN_LINES = 12;

/** Reads a script's run as one test. Its exit code gives the status, and its output the error. */
export function readScriptOutput(title: string, file: string, result: ProcessResult, root: string): TestResult {
  const test = { title, location: { file }, tags: [], artifacts: [], errors: [] };
  if (result.exitCode === 0) return { ...test, status: 'passed' };
  if (result.timedOutAfter !== undefined) return { ...test, status: 'unfinished' };

  const output = result.output.replaceAll('\r\n', '\n');
  const printed = [...output.matchAll(ERROR_LINE)];
  // A failed assertion outranks what went wrong after it, such as in closing the browser.
  const error = printed.find(([, line = '']) => /^(AssertionError|expect\()/.test(line)) ?? printed.at(-1);
  if (!error) {
    const how = describeExit({ code: result.exitCode, signal: result.signal });
    const message = [`The script ${how}.`, ...output.trim().split('\n').slice(-SHOWN_LINES)].join('\n').trim();
    return { ...test, status: 'failed', errors: [{ message }] };
  }
  // Python prints the trace before the error, and JavaScript after it.
  const traceStart = output.lastIndexOf('Traceback (most recent call last):', error.index);
  const rest = output.slice(error.index);
  const stack = traceStart < 0 ? rest : output.slice(traceStart, error.index);
  const message = unwrapMessage(rest.replace(/\n[-=]{20,}\n[\s\S]*/, ''));
  return { ...test, status: 'failed', errors: [{ message, location: locationIn(stack, root) }] };
}
