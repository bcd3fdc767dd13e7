import type { Frame, Page } from '@playwright/test';
import { Scan } from '../elements/scan.ts';
import type { ScannedElement } from '../elements/scan-result.ts';
import { frameLocatorOf, inside, stableLocator } from '../elements/stable-locator.ts';
import { storedFingerprintOf, wordsOf } from '../elements/stored-fingerprint.ts';
import { looksLikeData } from '../elements/words.ts';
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
        // A frame that has not loaded, such as a lazy one, would never answer.
        const locator = child.url() && (await frameLocatorOf(child, redact));
        if (locator) await add(child, locator);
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
        const isFit = (one: Locator): boolean => fitsMapping(one, seen);
        const locator = await (seen.kind === 'content'
          ? scan.locatorFor(seen, isFit)
          : stableLocator(scan, seen, isFit));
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

function isWorthAName({ kind, rows, isShared, url, fingerprint }: ScannedElement): boolean {
  const { role = '', testId } = fingerprint;
  if (url && looksLikeData(wordsOf(fingerprint))) return false;
  return (isShared || rows <= MOST_ROWS) && (kind !== 'content' || Boolean(testId) || LANDMARKS.test(role));
}

/** A mapping outlives the app's data, so its locators hold none, and do not pick one record of a list. */
function fitsMapping(locator: Locator, { kind, rows, isShared }: ScannedElement): boolean {
  // Content is not located by its text, since a flow could then not check that text.
  if (kind === 'content' && locator.text) return false;
  const isField = kind === 'field' || kind === 'choice';
  if (rows > 0 && !isShared && (locator.near || locator.nth || (locator.after && !isField))) return false;
  return !holdsData(locator);
}

/** A short number is not data here, since it may be on a key of a keypad. */
function holdsData({ within, ...own }: Locator): boolean {
  const isData = (text: unknown): boolean => typeof text === 'string' && text.length > 2 && looksLikeData(text);
  return Object.values(own).some(isData) || (typeof within === 'object' && holdsData(within));
}
