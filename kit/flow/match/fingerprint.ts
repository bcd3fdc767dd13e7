/**
 * What an element was like, for finding it again. Mappings store it, so it can only gain keys.
 * A captured one has `path` and `box`, and there a missing key means that the element had no such thing.
 * One that is made from a locator alone has neither, and there a missing key means that nothing is known.
 */
export interface Fingerprint {
  /** In lower case. */
  tag?: string;
  role?: string;
  /** Its accessible name, where that is not its `text`. */
  name?: string;
  /** The text that it shows. */
  text?: string;
  id?: string;
  testId?: string;
  /** Its `name` attribute. */
  field?: string;
  /** Its `type` attribute. */
  type?: string;
  placeholder?: string;
  /** Without the origin, if that is the page's own. */
  href?: string;
  /** Its classes, with spaces between. */
  classes?: string;
  /** The tags from `body` down to it, each with its number among its like from the second on: `main/ul/li[2]/a`. */
  path?: string;
  /** The same from its nearest ancestor with an id: `#menu/li[2]/a`. */
  idPath?: string;
  /** Left, top, width and height, in pixels of the page. */
  box?: [number, number, number, number];
  /** The words around it, with spaces between. */
  near?: string;
}
