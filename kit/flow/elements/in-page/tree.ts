/* These functions walk the DOM, including open shadow roots. */

function parentOf(element: Element): Element | undefined {
  return element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

/** Returns the element and its ancestors, nearest first. */
export function selfAndAncestors(element: Element | undefined): Element[] {
  const line = [];
  for (let at = element; at; at = parentOf(at)) line.push(at);
  return line;
}

export function* descendantsOf(root: Element): Generator<Element> {
  for (const child of [...(root.shadowRoot?.children ?? []), ...root.children]) {
    yield child;
    if (child.localName !== 'svg' && child.localName !== 'select') yield* descendantsOf(child);
  }
}

/** Follows Playwright's rule, under which a transparent element counts as visible. */
export function isVisible(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
}

/** Returns the topmost element at the middle of this one. */
export function topAt(element: Element): Element | undefined {
  const { x, y, width, height } = element.getBoundingClientRect();
  const root = element.getRootNode() as Document | ShadowRoot;
  return root.elementFromPoint(x + width / 2, y + height / 2) ?? undefined;
}
