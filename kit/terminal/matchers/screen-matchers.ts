import { inspect } from 'node:util';
import { checkedOptions, checkString } from '../arguments.ts';
import type { WaitOptions } from '../changes.ts';
import { checked, matches, type Pattern, show } from '../screen/pattern.ts';
import type { Terminal, TextOptions } from '../terminal.ts';
import { fits, showArguments } from './arguments-of-calls.ts';
import { asSession, expectOfScreen, type MatcherContext, type MatcherResult } from './matcher.ts';

export interface CallbackOptions extends WaitOptions {
  /** Those of one call, compared in depth. `expect.any(String)` and its like can stand for a value. */
  args?: unknown[];
  /** Exactly how many calls, with `args` if given. Default: at least one. */
  times?: number;
}

export function toShowScreen(
  this: MatcherContext,
  terminal: Terminal,
  name: string,
  options?: WaitOptions,
): Promise<MatcherResult> {
  const { timeout } = checkedOptions(options);
  const session = asSession(terminal, 'toShowScreen');
  checkString(name, 'The name of a screen');
  session.checkScreenName(name);
  return expectOfScreen(this, session, {
    matcher: 'toShowScreen',
    wanted: `the screen "${name}"`,
    holds: () => session.screen.is(name),
    found: () => (session.screen.name === undefined ? 'a screen with no name' : `the screen "${session.screen.name}"`),
    timeout,
  });
}

export function toContainScreenText(
  this: MatcherContext,
  terminal: Terminal,
  text: Pattern,
  options: TextOptions = {},
): Promise<MatcherResult> {
  const session = asSession(terminal, 'toContainScreenText');
  return expectOfScreen(this, session, {
    matcher: 'toContainScreenText',
    wanted: `the text ${show(text)}`,
    holds: () => session.shows(text, options),
    ...(!this.isNot && {
      found: () =>
        session.shows(text, { scrollback: true }) ? 'it has scrolled off. Add { scrollback: true }.' : 'no such text',
    }),
    timeout: checkedOptions(options).timeout,
  });
}

/** A string is the item's whole text. */
export function toHaveSelectedItem(
  this: MatcherContext,
  terminal: Terminal,
  item: Pattern,
  options?: WaitOptions,
): Promise<MatcherResult> {
  const { timeout } = checkedOptions(options);
  const session = asSession(terminal, 'toHaveSelectedItem');
  checked(item);
  return expectOfScreen(this, session, {
    matcher: 'toHaveSelectedItem',
    wanted: `the selected item ${show(item)}`,
    holds() {
      const { selectedItem } = session.screen;
      return typeof item === 'string'
        ? selectedItem === item
        : selectedItem !== undefined && matches(selectedItem, item);
    },
    found: () =>
      JSON.stringify(session.screen.selectedItem) ??
      'no selected item. The option selectionMarker says how to find it.',
    timeout,
  });
}

export function toHaveInvokedCallback(
  this: MatcherContext,
  terminal: Terminal,
  name: string,
  options?: CallbackOptions,
): Promise<MatcherResult> {
  const { args, times, timeout } = checkedOptions(options);
  checkString(name, 'The name of a callback');
  const session = asSession(terminal, 'toHaveInvokedCallback');
  const same = (call: unknown[]): boolean => !args || fits(call, args);
  return expectOfScreen(this, session, {
    matcher: 'toHaveInvokedCallback',
    wanted: `${times ?? 'a'} call${(times ?? 1) === 1 ? '' : 's'} of ${name}${args ? ` with ${showArguments(args)}` : ''}`,
    holds() {
      const { length } = session.callsOf(name).filter(same);
      return times === undefined ? length > 0 : length === times;
    },
    found: () => inspect(session.callbacks, { depth: 6, breakLength: 100 }),
    timeout,
  });
}
