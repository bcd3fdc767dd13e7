import type { Locator } from '@playwright/test';
import { elementOf, type Located, type Root } from '../steps/element.ts';
import { evaluate } from './evaluate.ts';

/** Finds an element as a step does. `textOf` returns the text that a template in the locator stands for. */
export function locate(root: Root, element: Located, textOf: (template: string) => string, hiddenToo = false): Locator {
  return evaluate(elementOf(root, element, textOf, hiddenToo));
}
