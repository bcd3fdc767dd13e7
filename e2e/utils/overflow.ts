import { expect, type Page } from '@playwright/test';

/**
 * Lists what sticks out sideways: past the screen, or past the card, button or other box that holds it. The preview of
 * a sheet of labels has the paper's width and scrolls by itself, and the app's name is cut off on purpose.
 */
export function sidewaysOverflows(page: Page): Promise<string[]> {
  return page.evaluate<string[]>(`{
    const found = [];
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth > clientWidth) found.push('the page, by ' + (scrollWidth - clientWidth) + ' px');
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      const parent = node.parentElement;
      if (parent.closest('.sheets, .top-bar .brand, .mapping p, svg, select, textarea')) continue;
      if (!parent.checkVisibility({ opacityProperty: true }) || parent.closest('[style*=clip]')) continue;
      const range = document.createRange();
      range.selectNode(node);
      const box = (node instanceof Element ? node : range).getBoundingClientRect();
      const holder = parent.closest('.card, .button, .banner, .toast, .segments label, .sync-badge, nav a, body');
      const { left, right } = holder.getBoundingClientRect();
      if (box.width > 1 && (box.left < Math.max(left, 0) - 1 || box.right > Math.min(right, clientWidth) + 1))
        found.push((node.outerHTML ?? node.textContent).slice(0, 120));
    }
    found;
  }`);
}

/** Sets the text to 200% in each page that loads from now on. */
export async function useLargeText(page: Page): Promise<void> {
  await page.addInitScript(
    "addEventListener('DOMContentLoaded', () => (document.documentElement.style.fontSize = '200%'))",
  );
}

/** Checks a screen with large text, once it shows this text. */
export async function expectToFit(page: Page, text: string): Promise<void> {
  await expect(page.getByText(text).filter({ visible: true }).first()).toBeVisible();
  await expect(page.locator('body')).toHaveCSS('font-size', '32px');
  expect.soft(await sidewaysOverflows(page), `what overflows on ${page.url()} with "${text}"`).toEqual([]);
}
