import type { Page } from '@playwright/test';
import { endsWithin } from '../../common/index.ts';
import { findShownSecrets } from './shown-secrets.ts';

const TIMEOUT_MS = 4000;
const MOST_ATTEMPTS = 3;

/** A JPEG, as the video's frames are, with secrets covered. It gives nothing rather than fail or hang. */
export async function screenshot(page: Page, secrets: string[]): Promise<Buffer | undefined> {
  const picture = takeWhileSecretsRest(page, secrets, performance.now() + TIMEOUT_MS);
  return (await endsWithin(TIMEOUT_MS, picture)) ? picture : undefined;
}

/** A secret that comes or moves while the picture is taken would be outside its mask. */
async function takeWhileSecretsRest(page: Page, secrets: string[], deadline: number): Promise<Buffer | undefined> {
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
      // The page may be between two documents. The error is dropped, since it can quote a mask, and so a secret.
    }
  }
  return undefined;
}
