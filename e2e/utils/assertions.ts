import {
  expect as base,
  type ExpectMatcherState,
  type Locator,
  type MatcherReturnType,
  type Page,
} from '@playwright/test';
import type { StoredAuditEntry, StoredData } from '../fixtures/db.ts';
import { seriousFaults } from './axe.ts';

interface Named {
  name: string;
}

type AuditPattern = Partial<Omit<StoredAuditEntry, 'itemName' | 'userName' | 'changes'>> & {
  item?: Named;
  by?: Named;
  changes?: unknown;
};

/** Reads again until the value matches, or with `.not` until it does not. */
async function eventually(
  state: ExpectMatcherState,
  what: string,
  read: () => Promise<unknown>,
  expected: unknown,
): Promise<MatcherReturnType> {
  const polled = base.poll(read, { message: what, timeout: state.timeout, intervals: [25, 50, 100, 250] });
  try {
    await (state.isNot ? polled.not : polled).toEqual(expected);
    return { pass: !state.isNot, message: () => what };
  } catch (error) {
    return { pass: state.isNot, message: () => (error as Error).message };
  }
}

export const expect = base.extend({
  /** axe finds no serious or critical fault on the page as it is now. */
  async toBeAccessible(page: Page): Promise<MatcherReturnType> {
    const faults = await seriousFaults(page);
    return { pass: faults.length === 0, message: () => faults.join('\n') || 'axe found no serious fault.' };
  },

  /** The elements show exactly these texts. Lines are joined by a space, and each date with a time reads TIME. */
  toRead(elements: Locator, ...expected: string[]): Promise<MatcherReturnType> {
    const plain = (text: string): string =>
      text
        .replace(/\s+/g, ' ')
        .replace(/\d+ \w+ \d{4}, \d\d:\d\d/g, 'TIME')
        .trim();
    const read = async (): Promise<string[]> => (await elements.allInnerTexts()).map(plain);
    return eventually(this, `the text of ${elements}`, read, expected);
  },

  /** The server has exactly one item of this name, with this total. */
  toHaveStock(
    db: StoredData,
    { name }: Named,
    quantity: number,
    options?: { timeout?: number },
  ): Promise<MatcherReturnType> {
    const read = async (): Promise<number[]> =>
      (await db.items()).filter((item) => item.name === name).map((item) => item.quantity);
    return eventually({ ...this, ...options }, `the stored stock of ${name}`, read, [quantity]);
  },

  toHaveAuditEntry(
    db: StoredData,
    { item, by, ...fields }: AuditPattern,
    options?: { timeout?: number },
  ): Promise<MatcherReturnType> {
    const entry = base.objectContaining({
      ...fields,
      ...(item && { itemName: item.name }),
      ...(by && { userName: by.name }),
    });
    return eventually({ ...this, ...options }, 'the audit log', () => db.audit(), base.arrayContaining([entry]));
  },
});
