import { oneLine } from '../../common/index.ts';
import type { FailedRequest } from '../findings.ts';
import type { LogLine } from './read-files.ts';

const REQUEST = /^request failed: ([A-Z]+) (?:\w+:\/\/[^/\s]*)?([^\s?#]*)\S* (.+)/;
/** A page cancels its requests when it navigates, and a browser requests an icon by itself. */
const HARMLESS = /ERR_ABORTED|NS_BINDING_ABORTED|cancelled|\/favicon\.ico/;

export interface TimedRequest extends FailedRequest {
  time: number;
}

/** The failed requests in a browser's log. Their queries are left out, because they can hold secrets. */
export function failedRequestsIn(log: LogLine[]): TimedRequest[] {
  return log.flatMap(({ time, text }) => {
    const [, method, path, outcome] = REQUEST.exec(text) ?? [];
    if (!method || !outcome || HARMLESS.test(text)) return [];
    return { time, method, path: oneLine(path || '/', 200), status: Number(outcome) || oneLine(outcome, 80) };
  });
}

export function pageErrorIn(log: LogLine[]): string | undefined {
  const prefix = 'uncaught: ';
  const line = log.find(({ text }) => text.startsWith(prefix));
  return line && oneLine(line.text.slice(prefix.length), 200);
}

export function isServerError({ status }: FailedRequest): boolean {
  return typeof status === 'number' && status >= 500;
}

export function describeRequest({ method, path, status }: FailedRequest): string {
  return `${method} ${path} ${typeof status === 'number' ? 'answered' : 'failed with'} ${status}`;
}
