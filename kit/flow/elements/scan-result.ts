/* What the scanner in the page reports. */

import type { Fingerprint } from '../match/fingerprint.ts';

/** What can be done with an element. */
export type ElementKind = 'field' | 'choice' | 'toggle' | 'file' | 'control' | 'content';

export interface ScannedElement {
  fingerprint: Fingerprint;
  kind: ElementKind;
  /** The text of a field's label. */
  label?: string;
  /** What it lies in that a locator can name, the nearest first. */
  scopes: Pick<Fingerprint, 'role' | 'name' | 'testId'>[];
  /** Whether it is in the navigation, header or footer. */
  isShared: boolean;
  /** How many rows the list or table has that it is in, or 0. */
  rows: number;
  /** Where a plain link leads. A download, or a link that a script turns into a form, has none. */
  url?: string;
  /** For a sign that the page is at work: a selector for it, should it have no better locator. */
  spinner?: string;
  /** The index of the overlay that it is in. */
  overlay?: number;
}

/** A dialog, or something else that floats over the page. */
export interface Overlay {
  role?: string;
  name?: string;
  text: string;
  /** Whether a step has had to do with it. */
  isUsed: boolean;
  /** Whether it lies over the scan's subject. */
  isInTheWay: boolean;
}

export interface ScanResult {
  seen: ScannedElement[];
  overlays: Overlay[];
  /** The index of the element that the scan was asked about. */
  subject?: number;
}
