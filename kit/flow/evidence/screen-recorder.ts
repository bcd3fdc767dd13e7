import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { endsWithin } from '../../common/index.ts';
import { DEFAULT_VIEWPORT } from '../flow-browser.ts';
import { ScratchFolder } from './scratch.ts';
import { screenshot } from './screenshot.ts';

export const FRAMES_PER_SECOND = 10;
const MOST_FRAMES = 600;
const MOST_FRAMES_OF_STEP = 20;
/** A longer pause between two steps could let the page move on, and so change the verdict. */
const LONGEST_WAIT_MS = 1000;

/** The pictures of one browser step, as names in the camera's folder. */
export interface StepPictures {
  /** Among the flow's steps. */
  index: number;
  /** While it ran. */
  frames: string[];
  /** After it. */
  screenshotFile?: string;
  /** The next step began before the still was done. */
  isLate?: boolean;
}

/** Takes the pictures of one round. Nothing that goes wrong in it reaches the flow. */
export class ScreenRecorder {
  readonly scratch = new ScratchFolder();
  readonly steps: StepPictures[] = [];
  readonly size: { width: number; height: number };
  readonly #page: Page;
  readonly #secrets: string[];
  readonly #pending = new Map<StepPictures, Promise<void>>();
  #hasScreencast = false;
  #current: StepPictures | undefined;
  #frameCount = 0;
  #lastFrameAt = Number.NEGATIVE_INFINITY;

  constructor(page: Page, secrets: string[]) {
    this.#page = page;
    this.#secrets = secrets;
    this.size = page.viewportSize() ?? DEFAULT_VIEWPORT;
  }

  /** Frames cannot be masked, so none is taken where there are secrets. The video then has the stills alone. */
  async startScreencast(): Promise<void> {
    if (this.#secrets.length > 0) return;
    this.#hasScreencast = true;
    const started = this.#page.screencast.start({ size: this.size, onFrame: ({ data }) => this.#onFrame(data) });
    await endsWithin(LONGEST_WAIT_MS, started).catch(() => {});
  }

  /** Takes the pictures of the step that `perform` carries out. */
  async recordStep<Result>(index: number, perform: () => Promise<Result>): Promise<Result> {
    const pictures: StepPictures = { index, frames: [] };
    for (const earlier of this.#pending.keys()) earlier.isLate = true;
    this.steps.push(pictures);
    this.#current = pictures;
    const result = await perform();
    this.#current = undefined;

    const isBehind = this.#pending.size > 0;
    const taken = screenshot(this.#page, this.#secrets).then((picture) => {
      pictures.screenshotFile = picture && this.#keep(`still-${index}.jpg`, picture);
      this.#pending.delete(pictures);
    });
    this.#pending.set(pictures, taken);
    if (!isBehind) await endsWithin(LONGEST_WAIT_MS, taken);
    return result;
  }

  async stop(): Promise<void> {
    this.#current = undefined;
    await Promise.all(this.#pending.values());
    if (this.#hasScreencast) await endsWithin(LONGEST_WAIT_MS, this.#page.screencast.stop()).catch(() => {});
  }

  #onFrame(data: Buffer): void {
    const frames = this.#current?.frames;
    if (!frames || frames.length >= MOST_FRAMES_OF_STEP || this.#frameCount >= MOST_FRAMES) return;
    if (performance.now() - this.#lastFrameAt < 1000 / FRAMES_PER_SECOND || this.#page.url() === 'about:blank') return;
    this.#lastFrameAt = performance.now();
    const name = this.#keep(`frame-${this.#frameCount++}.jpg`, data);
    if (name) frames.push(name);
  }

  #keep(name: string, picture: Buffer): string | undefined {
    try {
      writeFileSync(this.scratch.path(name), picture);
      return name;
    } catch {
      return undefined;
    }
  }
}
