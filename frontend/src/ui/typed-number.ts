/** A problem with one field of a form. */
export class FieldError extends Error {
  readonly field: string;

  constructor(field: string, message: string) {
    super(message);
    this.field = field;
  }
}

/** Reads a number with a decimal point or comma. Undefined when nothing was typed. */
export function readNumber(field: string, typed = ''): number | undefined {
  const text = typed.trim();
  if (!text) return undefined;
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new FieldError(
      field,
      `Write ${text.replace(',', '')} or ${text.replace(',', '.')}: the comma could mean either.`,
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
  return /^\d{8,}$/.test(String(value)) ? `${value}.0` : String(value);
}
