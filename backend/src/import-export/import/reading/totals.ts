import { isKnownUnit, splitAmount, sum } from '@ainventory/contract';
import { isDamaged, labelOf, plainText, type Row } from '../../table/table.ts';
import { readingsOf } from './numbers.ts';
import type { Table } from './read-table.ts';
import { OWN_EXPORT } from './sources.ts';
import { CURRENCY, titleKey } from './titles.ts';

const TOTAL_WORD =
  '(grand |sub[ -]?|sous-)?(totals?|totale|totaal|totalt|totaux)|sum|summa|suma|somme|(zwischen|gesamt|end)?summe|(ins)?gesamt|razem|celkem|toplam|yhteensä|итого|всего|合计|总计|合計|小計';
const HAS_TOTAL_WORD = new RegExp(TOTAL_WORD, 'i');
const TOTAL = new RegExp(`^(${TOTAL_WORD})( (items|qty|quantity|stock|value|général|general))? ?:?$`, 'i');
const NAMED_TOTAL = new RegExp(`^(${TOTAL_WORD})[ :]| (${TOTAL_WORD}):?$`, 'i');

/** Whether the row starts like a total. It can still be an item, such as "Total station". */
export function hasTotalLabel(row: Row): boolean {
  return TOTAL.test(labelOf(row)) || NAMED_TOTAL.test(labelOf(row));
}

/**
 * Tells "Total fasteners" from an item such as "Total station" by whether the rows above are fasteners, or add up to
 * it.
 */
export class RunningTotals {
  readonly #table: Table;
  readonly #column: number;
  readonly #rows: Row[] = [];
  #sectionStart = 0;
  #heading = '';
  /** The sum of the first rows, for each number of them that has been needed. */
  readonly #sums = [0];

  constructor(table: Table) {
    this.#table = table;
    this.#column = table.mapping.indexOf('quantity');
  }

  add(row: Row): void {
    this.#rows.push(row);
  }

  startSection(heading = ''): void {
    this.#heading = heading;
    this.#sectionStart = this.#rows.length;
  }

  isTotal(row: Row, isLast: boolean): boolean {
    if (isDamaged(row) || (this.#table.header.source === OWN_EXPORT && hasId(row, this.#table))) return false;
    const mayBeTotal = isLast || row.cells.some((cell) => typeof cell === 'string' && HAS_TOTAL_WORD.test(cell));
    if (!mayBeTotal) return false;
    const isAmount = (text: string): boolean =>
      !/\p{L}/u.test(text.replace(CURRENCY, '')) || isKnownUnit(splitAmount(text).unit ?? text);
    const [label, ...words] = row.cells.map(plainText).filter((text) => !isAmount(text));

    const hasCode = this.#table.mapping.some(
      (field, at) =>
        (field === 'barcodes' || field === 'partNumber' || field === 'name') && (row.cells[at] ?? '') !== '',
    );
    const isTotal =
      label === undefined ? isLast && !hasCode && this.#addsUp(row, 1) : this.#isLabelled(row, label, words);
    if (isTotal) this.startSection();
    return isTotal;
  }

  #isLabelled(row: Row, label: string, otherWords: string[]): boolean {
    if (TOTAL.test(label)) return otherWords.length === 0 || this.#addsUp(row, 1);
    if (otherWords.length > 0 || !NAMED_TOTAL.test(label)) return false;
    const subject = titleKey(label.replace(NAMED_TOTAL, ''));
    const above = [this.#heading, ...(this.#rows.at(-1)?.cells ?? [])];
    return (
      above.some((cell) => titleKey(plainText(cell)) === subject) || this.#addsUp(row, /^sub|:$/i.test(label) ? 1 : 2)
    );
  }

  #addsUp(row: Row, leastRows: number): boolean {
    const [amount, count] = [this.#amountOf(row), this.#rows.length];
    for (const above of this.#rows.slice(this.#sums.length - 1)) {
      this.#sums.push(sum(this.#sums.at(-1) ?? 0, this.#amountOf(above) ?? 0));
    }
    return [0, this.#sectionStart].some(
      (start) => count - start >= leastRows && sum(this.#sums[count] ?? 0, -(this.#sums[start] ?? 0)) === amount,
    );
  }

  #amountOf({ cells }: Row): number | undefined {
    const cell = cells[this.#column];
    return typeof cell === 'number' ? cell : readingsOf(splitAmount(plainText(cell)).number, this.#table.decimal)[0];
  }
}

function hasId({ cells }: Row, { mapping }: Table): boolean {
  return Boolean(cells[mapping.indexOf('id')]);
}
