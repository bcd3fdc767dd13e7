/* These functions make the steps that get a flow past a new spinner or dialog. */

import type { Scan } from '../elements/scan.ts';
import type { Overlay, ScannedElement } from '../elements/scan-result.ts';
import { wordsOf } from '../elements/stored-fingerprint.ts';
import { DESTRUCTIVE, ERROR_WORDS, NOTICE } from '../elements/words.ts';
import type { Locator } from '../format/locator.ts';
import { literal, mapTexts } from '../format/template.ts';

const SPINNER_MS = 30_000;

/** These match the buttons that close a dialog without agreeing to anything. The best comes first. */
const WAYS_OUT = [
  /^(reject|decline)( all)?( cookies)?$|^(only )?(necessary|essential)( cookies)?( only)?$/,
  /^(close|dismiss)\b|^[×✕✖x]$/,
  /^(not now|no,? thanks|no,? thank you|(maybe |remind me )?later|skip( tour| intro)?|got it)[.!]?$/,
];
/** These words agree, so they are used only if the dialog has no other button and asks no question. */
const ONLY_WAY = /^(ok(ay)?|continue|understood|accept( all)?( cookies)?)[.!]?$/;

export type Addition =
  | { click: Locator; optional: true; added: string }
  | { waitFor: Locator; state: 'hidden'; timeout: number; added: string };

export async function waitForSpinner(scan: Scan): Promise<Addition | undefined> {
  for (const seen of scan.seen) {
    if (!seen.spinner) continue;
    // An element with `aria-busy` stays on the page when its work is done, so it is located by that attribute.
    const isBusyMark = seen.spinner.startsWith('[aria-busy');
    const locator = (isBusyMark ? undefined : await scan.locatorFor(seen)) ?? { css: seen.spinner };
    if ((await scan.find(locator).count()) === 1)
      return {
        waitFor: mapTexts(locator, literal),
        state: 'hidden',
        timeout: SPINNER_MS,
        added: 'by verify, for a spinner',
      };
  }
  return undefined;
}

/** Returns a step that closes an unexpected dialog, or why it must stay open, or undefined if there is none. */
export async function closeDialog(scan: Scan): Promise<Addition | string | undefined> {
  const own = scan.subject?.overlay;
  const index = scan.overlays.findLastIndex(({ role, isInTheWay }, index) => index !== own && (role || isInTheWay));
  const overlay = scan.overlays[index];
  if (!overlay) return undefined;
  const it = `The dialog "${overlay.name ?? overlay.text.slice(0, 60)}"`;
  const problem = whyItStays(overlay);
  if (problem) return `${it} is left open: ${problem}.`;

  const controls = scan.seen.filter((seen) => seen.overlay === index && seen.kind === 'control');
  const button = wayOut(overlay, controls);
  const locator =
    button && ((await scan.locatorFor(button, ({ within }) => Boolean(within))) ?? (await scan.locatorFor(button)));
  if (!locator) return `${it} is left open: it asks for a decision. Add a step that makes it.`;
  return { click: mapTexts(locator, literal), optional: true, added: 'by verify, for a new dialog' };
}

/** Returns why a dialog must stay open. Errors come in too many wordings, so only known notices are closed. */
export function whyItStays({ role, name, text, isUsed }: Overlay): string | undefined {
  if (isUsed) return 'the flow has worked in it, so it should have closed by itself';
  if (DESTRUCTIVE.test(text)) return 'it may destroy something. If it belongs there, add a step that answers it';
  if (role === 'alertdialog' || ERROR_WORDS.test(text)) return 'it is a warning or an error';
  return NOTICE.test(`${name} ${text}`)
    ? undefined
    : 'it may report a problem. If it belongs there, add an optional step that closes it';
}

function wayOut({ text }: Overlay, controls: ScannedElement[]): ScannedElement | undefined {
  const buttons = controls.filter(({ url }) => !url);
  const patterns = buttons.length === 1 && !text.includes('?') ? [...WAYS_OUT, ONLY_WAY] : WAYS_OUT;
  return patterns.flatMap((pattern) => controls.filter(({ fingerprint }) => pattern.test(wordsOf(fingerprint))))[0];
}
