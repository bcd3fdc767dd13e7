import type { Page } from '@playwright/test';
import { endsWithin } from '../../common/index.ts';
import { findShownSecrets } from './shown-secrets.ts';

const TIMEOUT_MS = 4000;
const MOST_ATTEMPTS = 3;

/** Returns a JPEG of the page with secrets covered, or undefined if that fails or takes too long. */
export async function screenshot(page: Page, secrets: string[]): Promise<Buffer | undefined> {
  const picture = takeMasked(page, secrets, performance.now() + TIMEOUT_MS);
  return (await endsWithin(TIMEOUT_MS, picture)) ? picture : undefined;
}

/** Retries if a secret appeared or moved during the screenshot, since it would then lie outside its mask. */
async function takeMasked(page: Page, secrets: string[], deadline: number): Promise<Buffer | undefined> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS && performance.now() < deadline; attempt++) {
    try {
      const { masks, layout } = await findShownSecrets(page, secrets);
      const picture = await page.screenshot({
        type: 'jpeg',
        quality: 90,
        // Hiding the caret would change the styles of the page under test.
        caret: 'initial',
        mask: masks,
        timeout: Math.max(1, deadline - performance.now()),
      });
      if ((await findShownSecrets(page, secrets)).layout === layout) return picture;
    } catch {
      // The page may be navigating. The error is not even logged, since it can quote a mask, and so a secret.
    }
  }
  return undefined;
}
