/* A handle, such as e12, names an element of the last outline. It becomes a locator before its step runs. */

import type { Locator } from '@playwright/test';
import { ignoreError } from '../../common/index.ts';
import { writtenLocatorOf } from '../../flow/index.ts';
import { ToolError } from './step-recorder.ts';

const HANDLE = /^@?((f\d+)?e\d+|x\d+)$/;
const WITH_ELEMENT =
  /^(click|doubleClick|hover|fill|select|check|uncheck|upload|on|waitFor|within|(keep|expect)(?!Url|Response)\w+)$/;
/** These steps read an element's words, so their locator must not depend on those words. */
const READS_WORDS = ['keepText', 'expectText'];

/** Returns a step with a locator in place of each handle. */
export async function withoutHandles(
  step: unknown,
  handles: Map<string, Locator>,
  redact: (text: string) => string,
): Promise<unknown> {
  if (typeof step !== 'object' || step === null || Array.isArray(step)) return step;
  const entries: [string, unknown][] = Object.entries(step);
  for (const entry of entries.filter(([key]) => WITH_ELEMENT.test(key))) {
    const [key, value] = entry;
    const handle = typeof value === 'string' && HANDLE.exec(value)?.[1];
    if (!handle) {
      entry[1] = await withoutHandles(value, handles, redact);
      continue;
    }
    // The handle of an element in a frame that is gone makes Playwright throw.
    const [element] = (await handles.get(handle)?.elementHandles().catch(ignoreError('finding a handle'))) ?? [];
    if (!element)
      throw new ToolError(`${handle} is not in the page now. Look again, and use a handle from that outline.`);
    entry[1] = await writtenLocatorOf(element, redact, !READS_WORDS.includes(key));
    if (!entry[1]) throw new ToolError(`${handle} does not show, so it has no locator.`);
  }
  return Object.fromEntries(entries);
}
