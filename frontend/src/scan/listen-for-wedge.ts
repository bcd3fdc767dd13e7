import { cleanScan, lastingCode, parseLabel } from '@ainventory/contract';
import { Wedge } from './wedge.ts';

type TextBox = HTMLInputElement | HTMLTextAreaElement;

/**
 * Passes on what a keyboard-wedge scanner reads, until the returned function is called. In a text field a
 * scan is that field's text, such as a serial, and does not submit the form. Fields inside `data-scan-through`,
 * and those for numbers, get their old value back: a barcode must never become a quantity.
 */
export function listenForWedge(onScan: (readings: string[]) => void): () => void {
  const wedge = new Wedge();
  let before = { value: '', start: 0, end: 0 };

  function onKeyDown(event: KeyboardEvent): void {
    const box = textBoxOf(event.target);
    if (box?.type === 'password' || typeof event.key !== 'string') return;
    const verdict = wedge.press(event);
    if (verdict.kind === 'first' && box) {
      before = {
        value: box.value,
        start: box.selectionStart ?? box.value.length,
        end: box.selectionEnd ?? box.value.length,
      };
    }
    // A space would press the focused button, and a control character is a shortcut of the browser.
    if (verdict.kind === 'trailer' || (verdict.kind === 'next' && (!box || (event.ctrlKey && !event.altKey))))
      event.preventDefault();
    if (verdict.kind !== 'scan') return;

    event.preventDefault();
    event.stopPropagation();
    const takesText = box && box.inputMode !== 'decimal' && box.type !== 'date' && !box.closest('[data-scan-through]');
    const text = textFor(box?.name, verdict.readings[0] ?? '');
    if (box)
      setValue(
        box,
        takesText ? before.value.slice(0, before.start) + text + before.value.slice(before.end) : before.value,
      );
    if (!takesText) onScan(verdict.readings);
  }

  addEventListener('keydown', onKeyDown, true);
  return () => removeEventListener('keydown', onKeyDown, true);
}

/** A field takes only its own part of a label that has several. */
function textFor(field: string | undefined, code: string): string {
  const { serial, lot, partNumber } = parseLabel(code);
  const barcode = lastingCode(code);
  const parts: Record<string, string | undefined> = { serial, lot, partNumber, barcode, barcodes: barcode };
  return parts[field ?? ''] ?? cleanScan(code);
}

function textBoxOf(target: EventTarget | null): TextBox | undefined {
  if (target instanceof HTMLTextAreaElement) return target;
  return target instanceof HTMLInputElement && !['checkbox', 'radio', 'file'].includes(target.type)
    ? target
    : undefined;
}

/** The value is set through the prototype's setter, because React ignores a change made through the element's own. */
function setValue(box: TextBox, value: string): void {
  Reflect.set(Object.getPrototypeOf(box), 'value', value, box);
  box.dispatchEvent(new Event('input', { bubbles: true }));
}
