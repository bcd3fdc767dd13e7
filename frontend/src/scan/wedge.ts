/* Tells a barcode scanner that acts as a keyboard from a person who types. */

export type Keystroke = Pick<
  KeyboardEvent,
  'key' | 'code' | 'shiftKey' | 'ctrlKey' | 'altKey' | 'metaKey' | 'repeat' | 'timeStamp'
>;

/** Scanners take 2 to 30 ms a key, with hiccups over Bluetooth. A fast typist averages over 60. */
const LONGEST_GAP_MS = 250;
const LONGEST_MEAN_GAP_MS = 40;
const SHORTEST_SCAN = 3;

/** This maps a key's position to its characters on a US layout, without and with Shift. */
const US_KEYS: Record<string, string> = {
  ...Object.fromEntries([...')!@#$%^&*('].map((shifted, digit) => [`Digit${digit}`, digit + shifted])),
  ...Object.fromEntries(
    [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => [`Key${letter}`, letter.toLowerCase() + letter]),
  ),
  ...{ Minus: '-_', Equal: '=+', BracketLeft: '[{', BracketRight: ']}', Backslash: '\\|', Semicolon: ';:' },
  ...{ Quote: '\'"', Backquote: '`~', Comma: ',<', Period: '.>', Slash: '/?', Space: '  ' },
};

/** Scanners send the control characters of GS1 and ISO 15434 labels as Ctrl and one of these. */
const EOT = '\x04';
const CONTROL_KEYS: Record<string, string> = { BracketRight: '\x1d', Digit6: '\x1e', KeyD: EOT };

export type Verdict =
  /** `first` may be the start of a scan, and `next` comes too soon after it for a person. */
  | { kind: 'other' | 'first' | 'next' }
  /** The Enter that some scanners send after EOT. */
  | { kind: 'trailer' }
  /** The likelier reading comes first. */
  | { kind: 'scan'; readings: string[] };

export class Wedge {
  #typed = '';
  #onUsLayout = '';
  #keys = 0;
  #firstAt = 0;
  #lastAt = Number.NEGATIVE_INFINITY;

  press(stroke: Keystroke): Verdict {
    const isQuick = stroke.timeStamp - this.#lastAt <= LONGEST_GAP_MS;
    const control = stroke.ctrlKey && !stroke.altKey ? CONTROL_KEYS[stroke.code] : undefined;
    if (stroke.key === 'Enter' || stroke.key === 'Tab' || control === EOT) return this.#end(stroke, isQuick);

    // AltGr arrives as Ctrl and Alt together.
    const isShortcut = stroke.metaKey || (stroke.ctrlKey && !stroke.altKey && !(control && isQuick));
    if (isShortcut || stroke.repeat || (stroke.key.length > 1 && stroke.key !== 'Dead')) return { kind: 'other' };

    if (!isQuick || this.#keys === 0) {
      [this.#typed, this.#onUsLayout, this.#keys, this.#firstAt] = ['', '', 0, stroke.timeStamp];
    }
    const typed = control ?? (stroke.key === 'Dead' ? '' : stroke.key);
    this.#typed += typed;
    this.#onUsLayout += control ?? US_KEYS[stroke.code]?.[Number(stroke.shiftKey)] ?? typed;
    this.#lastAt = stroke.timeStamp;
    return { kind: ++this.#keys === 1 ? 'first' : 'next' };
  }

  #end({ timeStamp }: Keystroke, isQuick: boolean): Verdict {
    const keys = this.#keys;
    this.#keys = 0;
    if (isQuick && keys === 0) return { kind: 'trailer' };
    const isScan = isQuick && keys >= SHORTEST_SCAN && (timeStamp - this.#firstAt) / keys <= LONGEST_MEAN_GAP_MS;
    this.#lastAt = isScan ? timeStamp : Number.NEGATIVE_INFINITY;
    if (!isScan) return { kind: 'other' };
    // A scanner that is set to the US layout, on a computer that is not, types `Q&éà` for `A120`.
    const readings = [...new Set([this.#typed, this.#onUsLayout])];
    return { kind: 'scan', readings: readings.sort((a, b) => codeLikeness(b) - codeLikeness(a)) };
  }
}

function codeLikeness(text: string): number {
  return (text.match(/[A-Za-z0-9]/g)?.length ?? 0) * 2 + (text.match(/[-./:]/g)?.length ?? 0);
}
