import { readFileSync } from 'node:fs';
import type { ElementHandle, Frame, JSHandle, Locator as PageLocator } from '@playwright/test';
import { packageFile } from '../../common/index.ts';
import type { Locator } from '../format/locator.ts';
import { mapTexts } from '../format/template.ts';
import { locate } from '../run/locate.ts';
import type { Root } from '../steps/element.ts';
import { locatorsFor } from './locators.ts';
import type { Overlay, ScannedElement, ScanResult, Surroundings } from './scan-result.ts';

/** What `in-page/scanner.ts` exports. */
interface Scanner {
  elements: unknown[];
  scan(root: unknown, subject: unknown): ScanResult;
  surroundingsOf(element: unknown): Surroundings;
  markAsUsed(element: unknown): void;
  settle(quiet: number, most: number): Promise<void>;
}

let bundle: string | undefined;

function scannerIn(frame: Frame): Promise<JSHandle<Scanner>> {
  // The bundle is read from dist/, also when this file runs from source.
  bundle ??= readFileSync(packageFile('dist/flow/elements/scanner.bundle.js'), 'utf8');
  return frame.evaluateHandle(`(() => { ${bundle}; return scanner; })()`);
}

/** Waits until a page seems to have drawn itself. */
export async function settle(frame: Frame): Promise<void> {
  await (await scannerIn(frame)).evaluate((scanner) => scanner.settle(200, 5000));
}

export interface ScanOptions {
  /** This limits the scan to the descendants of one element. */
  within?: PageLocator;
  /** An element that is described even if it is hidden or of no interest. */
  subject?: ElementHandle;
}

/** The elements of one frame, at one moment. */
export class Scan {
  readonly seen: ScannedElement[];
  readonly overlays: Overlay[];
  readonly subject: ScannedElement | undefined;
  readonly #scanner: JSHandle<Scanner>;
  readonly #root: Root;
  readonly #redact: (text: string) => string;

  private constructor(
    scanner: JSHandle<Scanner>,
    root: Root,
    redact: (text: string) => string,
    { seen, overlays, subject }: ScanResult,
  ) {
    this.#scanner = scanner;
    this.#root = root;
    this.#redact = redact;
    this.seen = seen;
    this.overlays = overlays;
    this.subject = subject === undefined ? undefined : seen[subject];
  }

  /** Scans a frame. `redact` is applied to every text that comes from the page. */
  static async of(
    frame: Frame,
    redact: (text: string) => string,
    { within, subject }: ScanOptions = {},
  ): Promise<Scan> {
    const [scanner, [root]] = await Promise.all([scannerIn(frame), within?.elementHandles() ?? []]);
    const json = await scanner.evaluate(
      (scanner, [root, subject]) => JSON.stringify(scanner.scan(root, subject)),
      [root, subject],
    );
    return new Scan(
      scanner,
      within ?? frame,
      redact,
      JSON.parse(json, (_, value) => (typeof value === 'string' ? redact(value) : value)),
    );
  }

  /** Returns the scanned element that a locator finds, if it finds exactly one. */
  async elementAt(locator: PageLocator): Promise<ScannedElement | undefined> {
    const index = await locator.evaluateAll(
      (found: unknown[], { elements }) => (found.length === 1 ? elements.indexOf(found[0]) : -1),
      this.#scanner,
    );
    return this.seen[index];
  }

  /** Returns an element's position among those that a locator finds, from 1, or 0 if it is not among them. */
  positionOf(seen: ScannedElement, locator: PageLocator): Promise<number> {
    return locator.evaluateAll((found: unknown[], { scanner, index }) => found.indexOf(scanner.elements[index]) + 1, {
      scanner: this.#scanner,
      index: this.seen.indexOf(seen),
    });
  }

  async surroundingsOf(seen: ScannedElement): Promise<Surroundings> {
    const index = this.seen.indexOf(seen);
    return mapTexts(
      await this.#scanner.evaluate((scanner, at) => scanner.surroundingsOf(scanner.elements[at]), index),
      this.#redact,
    );
  }

  /** Returns the best locator that finds this element and no other. Its texts are plain text, and not templates. */
  async locatorFor(
    seen: ScannedElement,
    isFit: (locator: Locator) => boolean = () => true,
  ): Promise<Locator | undefined> {
    for (const locator of locatorsFor(seen).filter(isFit)) {
      if ((await this.elementAt(this.find(locator, seen.kind === 'file'))) === seen) return locator;
    }
    return undefined;
  }

  find({ within, ...own }: Locator, hiddenToo = false): PageLocator {
    return locate(typeof within === 'object' ? this.find(within) : this.#root, { locator: own }, String, hiddenToo);
  }

  /** Records that the flow uses the overlay that this element is in, so that the verifier never closes it. */
  markAsUsed(element: ElementHandle): Promise<void> {
    return this.#scanner.evaluate((scanner, element) => scanner.markAsUsed(element), element);
  }
}
