const AGREEING_FRAMES = 3;

/** A code has left the picture once this many frames have shown no code, for this long. */
const GONE_FRAMES = 5;
const GONE_MS = 700;
/**
 * A code takes longer to leave while others are read, because the decoder often reads only one of two codes on a box.
 */
const GONE_BESIDE_OTHERS_MS = 3000;

/** The codes that one frame has confirmed. */
export interface Sighting {
  codes: string[];
  /** Codes that were confirmed earlier, and have not left the picture. */
  earlier: string[];
  /** These are the codes of `earlier` that this frame shows too. */
  beside: string[];
}

/**
 * Turns what each camera frame reads into scans. One blurred frame can give a valid but wrong number,
 * so frames must agree; and a code that stays in the picture is one scan, not one for each frame.
 */
export class FrameVote {
  #votes = new Map<string, number>();
  /** When each confirmed code was last read. */
  readonly #inView = new Map<string, number>();
  #emptyFrames = 0;
  #seenAt = 0;

  /** Returns a sighting at the frame that confirms a code. */
  add(read: string[], now: number): Sighting | undefined {
    if (read.length === 0) {
      if (++this.#emptyFrames >= GONE_FRAMES && now - this.#seenAt >= GONE_MS) this.#inView.clear();
      return undefined;
    }
    [this.#emptyFrames, this.#seenAt] = [0, now];
    for (const [code, readAt] of this.#inView) {
      if (read.includes(code)) this.#inView.set(code, now);
      else if (now - readAt >= GONE_BESIDE_OTHERS_MS) this.#inView.delete(code);
    }
    const candidates = read.filter((code) => !this.#inView.has(code));
    this.#votes = new Map(candidates.map((code) => [code, (this.#votes.get(code) ?? 0) + 1]));
    const codes = [...this.#votes].filter(([, votes]) => votes >= AGREEING_FRAMES).map(([code]) => code);
    if (codes.length === 0) return undefined;

    const earlier = [...this.#inView.keys()];
    for (const code of codes) {
      this.#votes.delete(code);
      this.#inView.set(code, now);
    }
    return { codes, earlier, beside: earlier.filter((code) => read.includes(code)) };
  }

  /** Lets a confirmed code be voted on again. */
  forget(code: string): void {
    this.#inView.delete(code);
  }
}
