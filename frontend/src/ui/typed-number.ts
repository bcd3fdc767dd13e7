/** A problem with one field of a form. */
export class FieldError extends Error {
  readonly field: string;

  constructor(field: string, message: string) {
    super(message);
    this.field = field;
  }
}

const DECIMAL_MARK = (0.5).toLocaleString().includes(',') ? ',' : '.';

/**
 * Reads a number with a decimal point or comma, or returns undefined if nothing was typed. A mark that the browser's
 * language does not use for decimals is refused where it could separate thousands.
 */
export function readNumber(field: string, typed = ''): number | undefined {
  const text = typed.trim();
  if (!text) return undefined;
  const mark = /^[1-9]\d{0,2}([.,])\d{3}$/.exec(text)?.[1];
  if (mark && mark !== DECIMAL_MARK) {
    const [whole, decimal] = [text.replace(mark, ''), text.replace(mark, DECIMAL_MARK)];
    throw new FieldError(
      field,
      `Write ${whole} or ${decimal}: the ${mark === ',' ? 'comma' : 'point'} could mean either.`,
    );
  }
  // A scanner that is too slow to be told from typing ends up here.
  if (/^\d{8,}$/.test(text))
    throw new FieldError(field, `This looks like a barcode. If it is the number, write ${text}.0`);
  if (!/^-?(\d+[.,]?\d*|[.,]\d+)$/.test(text)) throw new FieldError(field, 'Enter a number.');
  return Number(text.replace(',', '.'));
}

/** Writes a number in a form that `readNumber` takes. */
export function writeNumber(value: number): string {
  return /^\d{8,}$/.test(String(value)) ? `${value}.0` : String(value).replace('.', DECIMAL_MARK);
}
