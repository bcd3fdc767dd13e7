import { errors, type Locator } from '@playwright/test';

/** Returns the selector of the iframe that has this title, name or id. */
export function frameSelector(name: string): string {
  const value = JSON.stringify(name);
  return `iframe:is([title=${value}], [name=${value}], [id=${value}])`;
}

/** Returns the selector of the iframes whose `src` contains this text. */
export function frameSourceSelector(part: string): string {
  return `iframe[src*=${JSON.stringify(part)}]`;
}

/** Returns whether the element appears in time. */
export async function appears(element: Locator, options: { state?: 'attached'; timeout: number }): Promise<boolean> {
  try {
    await element.waitFor(options);
    return true;
  } catch (error) {
    if (error instanceof errors.TimeoutError) return false;
    throw error;
  }
}
