/* These types are what the scanner in the page reports. */

import type { Fingerprint } from '../match/fingerprint.ts';

/** What can be done with an element. */
export type ElementKind = 'field' | 'choice' | 'toggle' | 'file' | 'control' | 'content';

export interface ScannedElement {
  fingerprint: Fingerprint;
  kind: ElementKind;
  /** The text of a field's label. */
  label?: string;
  /** The ancestors that a locator can name, nearest first. */
  scopes: Pick<Fingerprint, 'role' | 'name' | 'testId'>[];
  /** Whether the element is in the navigation, header or footer. */
  isShared: boolean;
  /** The number of rows in the list or table that the element is in, or 0. */
  rows: number;
  /** The address of a plain link. A download, or a link that a script turns into a form, has none. */
  url?: string;
  /** If the element is a loading indicator, this is a CSS selector for it, for use where it has no better locator. */
  spinner?: string;
  /** The index of the overlay that the element is in. */
  overlay?: number;
}

/** What can tell an element from its twins. */
export interface Surroundings {
  /** The texts around the element, from its smallest group outwards. */
  near: string[];
  /** The text right before it. */
  after?: string;
  /** The CSS selectors for what only this element may have, such as its id. */
  ownSelectors: string[];
  /** The CSS selectors for its kind, such as by class. The last has only its tag. */
  kindSelectors: string[];
}

/** A dialog, or something else that floats over the page. */
export interface Overlay {
  role?: string;
  name?: string;
  text: string;
  /** Whether a step has used an element in the overlay. */
  isUsed: boolean;
  /** Whether the overlay covers the scan's subject. */
  isInTheWay: boolean;
}

export interface ScanResult {
  seen: ScannedElement[];
  overlays: Overlay[];
  /** The index of the element that the scan was asked about. */
  subject?: number;
}
