import type { Frame, Page } from '@playwright/test';
import { Scan } from '../elements/scan.ts';
import type { ScannedElement } from '../elements/scan-result.ts';
import { storedFingerprintOf, wordsOf } from '../elements/stored-fingerprint.ts';
import type { Locator } from '../format/locator.ts';
import type { StoredFingerprint } from '../format/mapping.ts';
import { literal, mapTexts } from '../format/template.ts';
import { locate } from '../run/locate.ts';
import type { Located } from '../steps/element.ts';
import { elementName } from './names.ts';
import type { Link } from './paths.ts';

const MOST_ELEMENTS = 150;
/** Elements in a longer list count as data, and are not mapped. */
const MOST_ROWS = 10;
const LANDMARKS = /^(heading|status|alert|timer|table|list|region|dialog|progressbar)$/;

export interface Found {
  name: string;
  /** The locator as it is written in a mapping. */
  locator: Locator;
  fingerprint: StoredFingerprint;
  isShared: boolean;
}

interface FrameScan {
  scan: Scan;
  /** The locator of the iframe, or undefined for the main frame. */
  within?: Locator;
}

/** The elements of a page and of its frames. */
export class PageScan {
  readonly #page: Page;
  readonly #scans: Map<Frame, FrameScan>;
  readonly #claimed = new Set<ScannedElement>();

  private constructor(page: Page, scans: Map<Frame, FrameScan>) {
    this.#page = page;
    this.#scans = scans;
  }

  static async of(page: Page, redact: (text: string) => string): Promise<PageScan> {
    const scans = new Map<Frame, FrameScan>();
    const add = async (frame: Frame, within?: Locator): Promise<void> => {
      scans.set(frame, { scan: await Scan.of(frame, redact), within });
      for (const child of frame.childFrames()) {
        const element = await child.frameElement();
        const names = await Promise.all(['title', 'name', 'id'].map((name) => element.getAttribute(name)));
        const name = names.find(Boolean);
        // A frame that has not loaded, such as a lazy one, would never answer.
        if (name && child.url() && (await element.isVisible()))
          await add(child, { frame: name, ...(within && { within }) });
      }
    };
    await add(page.mainFrame());
    return new PageScan(page, scans);
  }

  get links(): Link[] {
    const seen = this.#scans.get(this.#page.mainFrame())?.scan.seen ?? [];
    return seen.flatMap(({ url, fingerprint, rows, isShared }) =>
      url && URL.canParse(url) ? { url, name: wordsOf(fingerprint), isInRow: rows > 0 && !isShared } : [],
    );
  }

  /** Returns the current fingerprint of a mapped element, and keeps it from being added under a second name. */
  async claim(element: Located): Promise<StoredFingerprint | undefined> {
    const fill = (template: string): string => template.replaceAll('$${', '${');
    for (const hiddenToo of [false, true]) {
      const locator = locate(this.#page, element, fill, hiddenToo);
      const [handle] = await locator.elementHandles();
      const frame = await handle?.ownerFrame();
      const scan = frame && this.#scans.get(frame)?.scan;
      const seen = await scan?.elementAt(locator);
      if (!scan || !seen) continue;
      this.#claimed.add(seen);
      return storedFingerprintOf(seen, scan.seen);
    }
    return undefined;
  }

  /** Returns the elements that are worth mapping and not mapped yet. `isData` tells if a link stands for a record. */
  async unclaimed(isData: (url: string) => boolean): Promise<{ found: Found[]; nameless: number }> {
    const wanted = [...this.#scans.values()].flatMap(({ scan, within }) =>
      scan.seen
        .filter(
          (seen) => isWorthAName(seen) && !this.#claimed.has(seen) && !(seen.rows > 0 && seen.url && isData(seen.url)),
        )
        .map((seen) => ({ scan, within, seen })),
    );
    const found = await Promise.all(
      wanted.slice(0, MOST_ELEMENTS).map(async ({ scan, within, seen }): Promise<Found[]> => {
        // Content is not located by its text, since a flow could then not check that text.
        const locator = await scan.locatorFor(seen, ({ text }) => seen.kind !== 'content' || !text);
        if (!locator) return [];
        const whole = mapTexts(inside(locator, within), literal);
        const fingerprint = storedFingerprintOf(seen, scan.seen);
        const isShared = seen.isShared && !within && seen.fingerprint.role !== 'heading';
        return [{ name: elementName(seen, locator), locator: whole, fingerprint, isShared }];
      }),
    );
    const nameless = wanted.filter(
      ({ seen }, index) => seen.kind !== 'content' && seen.rows === 0 && !found[index]?.length,
    ).length;
    return { found: found.flat(), nameless };
  }
}

function isWorthAName({ kind, rows, isShared, fingerprint: { role = '', testId } }: ScannedElement): boolean {
  return (isShared || rows <= MOST_ROWS) && (kind !== 'content' || Boolean(testId) || LANDMARKS.test(role));
}

function inside(locator: Locator, outer: Locator | undefined): Locator {
  if (!outer) return locator;
  return { ...locator, within: typeof locator.within === 'object' ? inside(locator.within, outer) : outer };
}
