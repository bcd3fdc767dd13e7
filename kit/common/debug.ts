import { debuglog } from 'node:util';
import { messageOf } from './errors.ts';

/*
 * The debug log goes to standard error. `NODE_DEBUG=soundstage*` turns on all of it, and `NODE_DEBUG=soundstage-lock`
 * one topic. People paste it into bug reports, so it never holds a variable's value or a program's arguments.
 */

const TOPICS = ['stack', 'process', 'docker', 'lock', 'runner', 'flow', 'agent', 'ignored'] as const;

export function isDebugging(): boolean {
  return TOPICS.some((topic) => debuglog(`soundstage-${topic}`).enabled);
}

export function debugLog(topic: (typeof TOPICS)[number], message: string): void {
  const log = debuglog(`soundstage-${topic}`);
  if (log.enabled) log('%s %s', new Date().toISOString(), message);
}

/** Returns a handler for an error that does not matter to the caller. `action` names what failed, as in "closing the page". */
export function ignoreError(action: string): (error: unknown) => undefined {
  // Later lines can quote what was typed or sent.
  return (error) => void debugLog('ignored', `${action} failed: ${messageOf(error).split('\n', 1)[0]}`);
}

/** Returns the result of `work`, or undefined if it throws an error, which then goes to the debug log. */
export function attempt<T>(action: string, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    return ignoreError(action)(error);
  }
}
