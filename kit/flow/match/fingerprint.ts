/**
 * A fingerprint describes an element, so that it can be found again. Mappings store it, so no key may be removed.
 * If it was taken from a page, it has `path` and `box`, and a missing key means that the element had no such thing.
 * If it was made from a locator, it has neither, and a missing key means that nothing is known.
 */
export interface Fingerprint {
  /** The tag name, in lower case. */
  tag?: string;
  role?: string;
  /** The accessible name, if it differs from `text`. */
  name?: string;
  /** The visible text. */
  text?: string;
  id?: string;
  testId?: string;
  /** The `name` attribute. */
  field?: string;
  /** The `type` attribute. */
  type?: string;
  placeholder?: string;
  /** The link's address, without the origin if that is the page's own. */
  href?: string;
  /** The classes, separated by spaces. */
  classes?: string;
  /** The tags from `body` down to the element, numbered as in XPath: `main/ul/li[2]/a`. */
  path?: string;
  /** The path from the nearest ancestor with an id: `#menu/li[2]/a`. */
  idPath?: string;
  /** The left, top, width and height, in pixels of the page. */
  box?: [number, number, number, number];
  /** The words near the element, separated by spaces. */
  near?: string;
  /** The other text of the row, card or form that the element belongs to. Older fingerprints lack it. */
  context?: string;
}
