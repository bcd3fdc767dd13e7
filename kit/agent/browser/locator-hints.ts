/* The accessibility tree has no name for an iframe or an icon button. This adds attributes to locate them by. */

import type { Page } from '@playwright/test';
import { ignoreError } from '../../common/index.ts';
import type { AriaNode } from './outline.ts';

const MOST_NODES = 20;
const LOOKUP_MS = 1000;
const USABLE = /box$|^(button|link|radio|switch|slider|spinbutton|status)$/;

/** Sets `frame` and `testId` on the nodes of the page's latest snapshot. */
export async function addLocatorHints(page: Page, nodes: (AriaNode | string)[]): Promise<void> {
  const all = flatten(nodes).filter(({ ref }) => ref);
  const nameless = all.filter(({ role, name }) => !name && USABLE.test(role));
  const wanted = [...all.filter(({ role }) => role === 'iframe'), ...nameless].slice(0, MOST_NODES);
  await Promise.all(
    wanted.map(async (node) => {
      const [key, attributes] =
        node.role === 'iframe' ? (['frame', ['title', 'name', 'id']] as const) : (['testId', ['data-testid']] as const);
      node[key] = await page
        .locator(`aria-ref=${node.ref}`)
        .evaluate(
          (element, names) => names.map((name) => element.getAttribute(name)).find(Boolean) ?? undefined,
          [...attributes],
          { timeout: LOOKUP_MS },
        )
        // The element may have left the page since the snapshot.
        .catch(ignoreError('reading the attributes of an element'));
    }),
  );
}

const flatten = (nodes: (AriaNode | string)[]): AriaNode[] =>
  nodes.flatMap((node) => (typeof node === 'string' ? [] : [node, ...flatten(node.children ?? [])]));
