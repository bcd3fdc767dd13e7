import type { Exit } from '../common/index.ts';
import type { ProgramOptions } from './launch.ts';
import type { Pattern } from './screen/pattern.ts';
import type { Screen, ScreenOptions } from './screen/screen.ts';
import type { WaitOptions } from './waiting.ts';

export interface TerminalOptions extends ProgramOptions, ScreenOptions {
  /** Default: 80. */
  columns?: number;
  /** Default: 24. */
  rows?: number;
  /** The default of its waits, in milliseconds. */
  timeout?: number;
}

export interface TextOptions extends WaitOptions {
  /** Also look at what has scrolled off the screen. */
  scrollback?: boolean;
}

/** A running program, whichever driver it has. A wait that fails shows the last screen. */
export interface Terminal {
  readonly screen: Screen;
  /** The last 100 screens that differed, the oldest first. */
  readonly frames: readonly Screen[];
  /** The text of the normal screen, after up to 5,000 rows that have scrolled off it. */
  readonly scrollback: string;
  /** The arguments of each call of each callback. Only the JSON-lines driver has any. */
  readonly callbacks: Readonly<Record<string, readonly unknown[][]>>;

  /** A line break in it is the Enter key. */
  type(text: string): Promise<void>;
  /** Presses keys in turn, such as `Enter`, `ArrowUp`, `F5`, `q`, `Control+C` or `Shift+Tab`. */
  press(...keys: string[]): Promise<void>;
  /** As one piece, which a program that has asked for bracketed paste can tell from typing. */
  paste(text: string): Promise<void>;
  resize(columns: number, rows: number): Promise<void>;

  waitForText(text: Pattern, options?: TextOptions): Promise<Screen>;
  waitForTextToGo(text: Pattern, options?: WaitOptions): Promise<Screen>;
  /** Fails if the text shows within that many milliseconds, however briefly. */
  neverShows(text: Pattern, milliseconds: number): Promise<void>;
  waitForScreen(name: string, options?: WaitOptions): Promise<Screen>;
  /** Returns the arguments of its first call that no earlier wait has returned. */
  waitForCallback(name: string, options?: WaitOptions): Promise<unknown[]>;
  /** Waits until the screen shows something, and has not changed for `quiet` milliseconds (default: 100). */
  waitForStable(options?: WaitOptions & { quiet?: number }): Promise<Screen>;
  /** All its output is on the screen by then. */
  waitForExit(options?: WaitOptions): Promise<Exit>;

  /** The screen as a picture. */
  toSvg(): string;
  /** The last million characters of its output, in asciicast v2. */
  toAsciicast(): string;
  /** Ends the program with all that it has started. The fixture does this after each test. */
  close(): Promise<void>;
}
