import { inspect } from 'node:util';
import { checkedOptions, checkString } from '../arguments.ts';
import { checkedPattern, describePattern, matches, type Pattern } from '../screen/pattern.ts';
import type { Terminal, TextOptions } from '../terminal.ts';
import type { WaitOptions } from '../waiting.ts';
import { matchesExpected, showArguments } from './arguments-of-calls.ts';
import { asTerminal, expectOfScreen, type Matcher } from './matcher.ts';

export interface CallbackOptions extends WaitOptions {
  /** The arguments of one call, compared deeply. Matchers such as `expect.any(String)` can stand for a value. */
  args?: unknown[];
  /** The exact number of calls. Only those with `args` count, if that is given. Default: at least one. */
  times?: number;
}

export const toShowScreen: Matcher<Terminal, string, WaitOptions> = function (received, name, options) {
  const { timeout } = checkedOptions(options);
  const terminal = asTerminal(received, 'toShowScreen');
  checkString(name, 'The name of a screen');
  terminal.checkScreenName(name);
  return expectOfScreen(this, terminal, {
    matcher: 'toShowScreen',
    wanted: `the screen "${name}"`,
    condition: () => terminal.screen.is(name),
    found: () =>
      terminal.screen.name === undefined ? 'a screen with no name' : `the screen "${terminal.screen.name}"`,
    timeout,
  });
};

export const toContainScreenText: Matcher<Terminal, Pattern, TextOptions> = function (received, text, options) {
  const terminal = asTerminal(received, 'toContainScreenText');
  return expectOfScreen(this, terminal, {
    matcher: 'toContainScreenText',
    wanted: `the text ${describePattern(text)}`,
    condition: () => terminal.shows(text, options),
    ...(!this.isNot && {
      found: () =>
        terminal.shows(text, { scrollback: true }) ? 'it has scrolled off. Add { scrollback: true }.' : 'no such text',
    }),
    timeout: checkedOptions(options).timeout,
  });
};

/** A string must equal the item's whole text. */
export const toHaveSelectedItem: Matcher<Terminal, Pattern, WaitOptions> = function (received, item, options) {
  const { timeout } = checkedOptions(options);
  const terminal = asTerminal(received, 'toHaveSelectedItem');
  checkedPattern(item);
  return expectOfScreen(this, terminal, {
    matcher: 'toHaveSelectedItem',
    wanted: `the selected item ${describePattern(item)}`,
    condition() {
      const { selectedItem } = terminal.screen;
      return typeof item === 'string'
        ? selectedItem === item
        : selectedItem !== undefined && matches(selectedItem, item);
    },
    found: () =>
      JSON.stringify(terminal.screen.selectedItem) ??
      'no selected item. The option selectionMarker says how to find it.',
    timeout,
  });
};

export const toHaveInvokedCallback: Matcher<Terminal, string, CallbackOptions> = function (received, name, options) {
  const { args, times, timeout } = checkedOptions(options);
  checkString(name, 'The name of a callback');
  const terminal = asTerminal(received, 'toHaveInvokedCallback');
  const same = (call: unknown[]): boolean => !args || matchesExpected(call, args);
  return expectOfScreen(this, terminal, {
    matcher: 'toHaveInvokedCallback',
    wanted: `${times ?? 'a'} call${(times ?? 1) === 1 ? '' : 's'} of ${name}${args ? ` with ${showArguments(args)}` : ''}`,
    condition() {
      const { length } = terminal.callsOf(name).filter(same);
      return times === undefined ? length > 0 : length === times;
    },
    found: () => inspect(terminal.callbacks, { depth: 6, breakLength: 100 }),
    timeout,
  });
};
