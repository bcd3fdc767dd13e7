import { describeExit, type Exit } from '../common/index.ts';
import { checkedOptions } from './arguments.ts';
import { Changes, checkDuration, DEFAULT_TIMEOUT, type WaitOptions, type WaitOutcome } from './changes.ts';
import { Display } from './screen/display.ts';
import { checkSize } from './screen/emulator.ts';
import { checked, isOnScreen, type Pattern, show } from './screen/pattern.ts';
import { textOfRows } from './screen/rows.ts';
import type { Frame } from './screen/screen.ts';
import { toSvg } from './screen/svg.ts';
import type { Terminal, TerminalOptions, TextOptions } from './terminal.ts';

const QUIET_MS = 100;

/** What both drivers share: the screen and the waits. */
export abstract class Session implements Terminal {
  readonly title: string;
  readonly timeout: number;
  callbacks: Record<string, unknown[][]> = {};
  protected readonly options: TerminalOptions;
  protected readonly display: Display;
  protected readonly changes = new Changes();
  readonly #callsReturned = new Map<string, number>();
  #exit: Exit | undefined;
  #closing: Promise<void> | undefined;
  #wasClosed = false;

  constructor(title: string, options: TerminalOptions) {
    const { columns = 80, rows = 24, timeout = DEFAULT_TIMEOUT } = options;
    checkDuration(timeout, 'timeout');
    for (const pattern of Object.values(options.screens ?? {})) checked(pattern);
    this.title = title;
    this.timeout = timeout;
    this.options = options;
    this.display = new Display(checkSize({ columns, rows }), options);
  }

  abstract type(text: string): Promise<void>;
  abstract press(...keys: string[]): Promise<void>;
  abstract paste(text: string): Promise<void>;
  abstract resize(columns: number, rows: number): Promise<void>;
  /** Ends the program with all that it has started. */
  protected abstract end(): Promise<void>;
  /** These throw for a name that can never come, since a check for its absence would always pass. */
  abstract checkScreenName(name: string): void;
  abstract checkHasCallbacks(): void;

  get screen(): Frame {
    return this.display.screen;
  }

  get frames(): Frame[] {
    return this.display.frames;
  }

  get scrollback(): string {
    return this.display.emulator.history();
  }

  shows(text: Pattern, { scrollback }: TextOptions = {}): boolean {
    return isOnScreen(this.screen.text, checked(text)) || (scrollback === true && isOnScreen(this.scrollback, text));
  }

  callsOf(name: string): unknown[][] {
    this.checkHasCallbacks();
    return (Object.hasOwn(this.callbacks, name) && this.callbacks[name]) || [];
  }

  async waitForText(text: Pattern, options?: TextOptions): Promise<Frame> {
    return this.#screenWhen(`the text ${show(text)}`, () => this.shows(text, options), options);
  }

  async waitForTextToGo(text: Pattern, options?: WaitOptions): Promise<Frame> {
    return this.#screenWhen(`the text ${show(text)} to go`, () => !this.shows(text), options);
  }

  async waitForScreen(name: string, options?: WaitOptions): Promise<Frame> {
    this.checkScreenName(name);
    return this.#screenWhen(`the screen "${name}"`, () => this.screen.is(name), options);
  }

  async waitForCallback(name: string, options?: WaitOptions): Promise<unknown[]> {
    const next = (): number => this.#callsReturned.get(name) ?? 0;
    await this.#screenWhen(`the callback ${name}`, () => this.callsOf(name).length > next(), options);
    this.#callsReturned.set(name, next() + 1);
    return this.callsOf(name)[next() - 1] ?? [];
  }

  async waitForExit(options?: WaitOptions): Promise<Exit> {
    await this.#screenWhen('the program to exit', () => this.#exit !== undefined, options);
    return this.#exit as Exit;
  }

  async neverShows(text: Pattern, milliseconds: number): Promise<void> {
    checkDuration(milliseconds, 'The period');
    let seen = this.shows(text) ? this.screen.text : undefined;
    const watch = (visible: string): void => {
      if (seen !== undefined || !isOnScreen(visible, text)) return;
      const withoutHidden = textOfRows(this.display.emulator.picture().rows);
      if (isOnScreen(withoutHidden, text)) seen = withoutHidden;
    };
    this.display.closeWatchers.add(watch);
    await this.until(() => seen !== undefined, milliseconds || 1);
    this.display.closeWatchers.delete(watch);
    if (seen !== undefined)
      throw new Error(`${this.title} showed ${show(text)}, which it never should.\n\n${framed(seen)}`);
  }

  async waitForStable(options?: WaitOptions & { quiet?: number }): Promise<Frame> {
    const { quiet = QUIET_MS, timeout = this.timeout } = checkedOptions(options);
    checkDuration(quiet, 'quiet');
    const deadline = timeout > 0 ? performance.now() + timeout : Number.POSITIVE_INFINITY;
    await this.#screenWhen('any output', () => this.frames.some(({ text }) => text), { timeout });
    do {
      const last = this.frames.at(-1);
      if ((await this.until(() => this.frames.at(-1) !== last, quiet || 1)) !== 'met') return this.screen;
    } while (performance.now() < deadline);
    throw new Error(`Waited for a stable screen.\n${this.explain('timed out', timeout)}`);
  }

  toSvg(): string {
    return toSvg(this.screen.picture);
  }

  toAsciicast(): string {
    return this.display.recording.toAsciicast(this.title);
  }

  close(): Promise<void> {
    this.#wasClosed ||= !this.#exit;
    this.#closing ??= this.end();
    return this.#closing;
  }

  until(holds: () => boolean, timeout: number): Promise<WaitOutcome> {
    return this.changes.until(holds, timeout);
  }

  /** Why a wait is over, and the last screen. */
  explain(outcome: WaitOutcome, timeout: number): string {
    const why = outcome === 'ended' ? this.#ending : `was given ${timeout} ms`;
    return `${this.title} ${why}. Its last screen:\n\n${framed(this.screen.lines.join('\n'))}`;
  }

  protected exited(exit: Exit): void {
    this.#exit = exit;
    this.changes.end();
  }

  protected checkRuns(action: string): void {
    if (this.changes.hasEnded) throw new Error(`Cannot ${action}.\n${this.explain('ended', 0)}`);
  }

  get #ending(): string {
    return this.#exit && !this.#wasClosed ? describeExit(this.#exit) : 'was closed';
  }

  async #screenWhen(what: string, holds: () => boolean, options?: WaitOptions): Promise<Frame> {
    const { timeout = this.timeout } = checkedOptions(options);
    let screen = this.screen;
    const outcome = await this.until(() => {
      screen = this.screen;
      return holds();
    }, timeout);
    if (outcome !== 'met') throw new Error(`Waited for ${what}.\n${this.explain(outcome, timeout)}`);
    return screen;
  }
}

export function framed(text: string): string {
  return (text.trimEnd() || '(nothing)').replace(/^/gm, '  │ ');
}
