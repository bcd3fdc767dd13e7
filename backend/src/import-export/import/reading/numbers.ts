import { type ImportOptions, isSameUnit } from '@ainventory/contract';
import { quoted, RowProblem } from '../problems.ts';

export type DecimalMark = NonNullable<ImportOptions['decimal']>;

const form = (mark: string, group: string): RegExp =>
  new RegExp(
    `^[+-]?(?=${mark}?\\d)(\\d*|[1-9]\\d{0,2}(([${group}\\s'’])\\d{2,3})*[${group}\\s'’]\\d{3})(${mark}\\d*)?(e[+-]?\\d+)?$`,
    'i',
  );
const FORMS: Record<DecimalMark, RegExp> = { point: form('\\.', ','), comma: form(',', '.') };

function readWith(mark: DecimalMark, text: string): number | undefined {
  const plain = text.normalize('NFKC').replace('−', '-');
  if (!FORMS[mark].test(plain)) return undefined;
  return Number(plain.replace(mark === 'point' ? /[,\s'’]/g : /[.\s'’]/g, '').replace(',', '.'));
}

/** The mark that a file's numbers show, if they show just one. `2,5` does, and `1,250` does not. */
export function decimalMarkOf(texts: Iterable<string>): DecimalMark | 'both' | undefined {
  const shown = new Set<DecimalMark>();
  for (const text of texts) {
    if (!/[.,]/.test(text)) continue;
    const [point, comma] = [readWith('point', text), readWith('comma', text)];
    if ((point === undefined) !== (comma === undefined)) shown.add(point === undefined ? 'comma' : 'point');
  }
  return shown.size > 1 ? 'both' : [...shown][0];
}

/** The numbers that a text can be. Without a mark, `1,250` can be two. */
export function readingsOf(text: string, mark: DecimalMark | undefined): number[] {
  const marks: DecimalMark[] = mark ? [mark] : ['point', 'comma'];
  return [...new Set(marks.map((each) => readWith(each, text)).filter((number) => number !== undefined))];
}

/** Without a mark, only a number that has one reading is read. */
export function readNumber(text: string, mark: DecimalMark | undefined): number {
  if (/^\d+$/.test(text)) return Number(text);
  const [one, other] = readingsOf(text, mark);
  if (one === undefined) {
    const hasOtherMark = decimalMarkOf([text]) !== undefined;
    if (hasOtherMark) throw new RowProblem(`${quoted(text)} is not a number with a decimal ${mark}.`);
    throw new RowProblem(`${quoted(text)} is not a number. Write one number, such as 12 or 2.5 m, or empty the cell.`);
  }
  if (other === undefined) return one;
  throw new RowProblem(`${quoted(text)} could be ${one} or ${other}. Choose the decimal mark of the file.`);
}

/** Like `readNumber`, and also reads `2½`, `2 1/2`, and `1/2` of a unit that can be divided. */
export function readAmount(text: string, mark: DecimalMark | undefined, unit = ''): number {
  if (!/[/⁄¼-¾⅐-⅞]/.test(text)) return readNumber(text, mark);
  const plain = text.replace(/[¼-¾⅐-⅞]/, (sign) => ` ${sign.normalize('NFKC')}`).trim();
  const [, whole, top, slash, bottom] = /^(?:(\d+)\s+)?(\d+)([/⁄])([1-9]\d*)$/.exec(plain) ?? [];
  const fraction = Number(top) / Number(bottom);
  if (!(fraction < 1)) return readNumber(text, mark);
  const isCertain = whole || slash === '⁄' || (/^[248]$/.test(bottom ?? '') && !isSameUnit(unit, ''));
  if (isCertain) return Number(whole ?? 0) + fraction;
  throw new RowProblem(
    `${quoted(text)} could be a fraction, or ${top} out of ${bottom}. Write ${Number(fraction.toFixed(3))} or ${top}.`,
  );
}
