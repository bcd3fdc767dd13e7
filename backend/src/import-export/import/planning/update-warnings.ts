import { quoted } from '../problems.ts';
import type { Entry } from '../reading/entries.ts';
import type { Change } from './plan.ts';

/**
 * Warns of a rename or a move that may be unintended. The row could be another thing with the same code, or further
 * stock in a second place. A row with the item's id gets no warning.
 */
export function updateWarnings({ id }: Entry, { stored, fields }: Change, pathOf: (id: string) => string): string[] {
  if (!stored || id === stored.id) return [];
  const name = quoted(stored.name);
  const surprises: string[] = [];
  if (fields.name) {
    surprises.push(`${name} is renamed to ${quoted(fields.name)}. If they are two things, give each its own codes.`);
  }
  const from = stored.locationId;
  if (fields.location && from && stored.stock.some(({ locationId }) => locationId === from)) {
    surprises.push(
      `The stock of ${name} in ${quoted(pathOf(from))} moves to ${quoted(fields.location)}. If it is in both, give each place a row in this file.`,
    );
  }
  return surprises;
}
