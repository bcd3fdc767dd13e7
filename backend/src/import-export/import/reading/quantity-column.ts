import { isKnownUnit, isMeasure, isSameUnit } from '@ainventory/contract';
import { plainText, type Row } from '../../table/table.ts';
import { quoted } from '../problems.ts';
import { isFlag } from './cells.ts';
import type { Header } from './columns.ts';
import {
  CURRENCY,
  DELIVERED,
  keysOf,
  MONEY_WORD,
  OTHER_AMOUNT,
  PLACE_OF_STOCK,
  QUANTITY_WORD,
  remarkOf,
  TAKEN_OUT,
  titleKey,
  UNSURE_AMOUNTS,
  UNSURE_FLAGS,
} from './titles.ts';

const SAMPLE_ROWS = 1000;
/** Titles that leave no doubt. */
const PLAIN = /^(qty|quantity)$/;

export interface QuantityChoice {
  /** More than one only where each is for a place. */
  columns: number[];
  /** Why the columns may hold something else. The import waits until someone says what they hold. */
  question?: string;
  /** Another column that could be the quantity. */
  rival?: number;
}

/** Chooses the column of the quantity by its title and its cells. Money and yes or no are never a quantity. */
export function chooseQuantity(header: Pick<Header, 'titles' | 'keys' | 'source'>, body: Row[]): QuantityChoice {
  const { titles, keys, source } = header;
  const all = [...keys.keys()];
  const perPlace = all.filter((column) => source.quantityInPlace?.test(titles[column] ?? ''));
  if (perPlace.length > 0) return { columns: perPlace };

  const known = keysOf(source.titles.quantity);
  const rankOf = (column: number): number => known.indexOf(keys[column] ?? '');
  const textsOf = (column: number): string[] => sampleOf(column, body);
  const isLedger = !source.name && keys.some((key) => TAKEN_OUT.test(key));
  const isMovement = (key = ''): boolean => isLedger && (keysOf(DELIVERED).includes(key) || TAKEN_OUT.test(key));
  const isPossible = (column: number): boolean =>
    !isMovement(keys[column]) && !isMoneyOrFlag(titles[column] ?? '', textsOf(column), keys[column]);
  const titled = all
    .filter((column) => rankOf(column) >= 0 && isPossible(column))
    .sort((a, b) => rankOf(a) - rankOf(b));
  const isUnsure = (column: number): boolean =>
    !source.name && keysOf(`${UNSURE_AMOUNTS} ${UNSURE_FLAGS}`).includes(keys[column] ?? '');
  const hasQuantityWord = (column: number): boolean => {
    const key = keys[column] ?? '';
    const isOther = [OTHER_AMOUNT, MONEY_WORD, PLACE_OF_STOCK].some((title) => title.test(key));
    // "Stock by place" is the title of another field, even if its cells start with a digit.
    const isKnown = Object.values(source.titles).some((list) => keysOf(list).includes(key));
    const isTitle = !isKnown && QUANTITY_WORD.test(key) && !isOther;
    return isTitle && isPossible(column) && holdsAmounts(textsOf(column));
  };
  const worded = source.name ? [] : all.filter(hasQuantityWord);
  const counted = all.filter((column) => keys[column] === 'units' && holdsAmounts(textsOf(column)));
  const isCountOfPacks = (column: number): boolean => {
    const key = keys[column] ?? '';
    return (
      (/^(no|number)of(containers|items|units|pieces)$/.test(key) || packsIn(key) !== undefined) &&
      holdsAmounts(textsOf(column))
    );
  };
  const packs = source.name
    ? []
    : all.filter((column) => rankOf(column) < 0 && keys[column] !== 'units' && isCountOfPacks(column));

  const ranked = [...titled.filter((column) => !isUnsure(column)), ...worded, ...counted, ...titled.filter(isUnsure)];
  // "Sheets" beside a quantity is the size of a pack.
  if (ranked.length === 0) ranked.push(...packs);
  const filled = ranked.filter((column) => textsOf(column).length > 0);
  // "Stock" with only 0 and 1 is a flag, where another column has the amounts.
  const mayBeFlag = (column: number): boolean =>
    /^(stock|inventory|bestand)$/.test(keys[column] ?? '') && textsOf(column).every(isFlag);
  const chosen =
    (source.name ? undefined : filled.find((column) => !isUnsure(column) && !mayBeFlag(column))) ??
    filled[0] ??
    ranked[0];
  const others = filled.filter((column) => column !== chosen);
  if (chosen === undefined) return { columns: [] };
  const title = quoted(titles[chosen] ?? '');

  const twins = filled.filter((column) => keys[column] === keys[chosen]);
  const alike = worded.includes(chosen) ? worded : twins;
  if (alike.length > 1 && !source.name) {
    const named = alike.map((column) => quoted(titles[column] ?? '')).join(' and ');
    const question = `The columns ${named} could each be the quantity. Leave out all but one, or confirm the columns if each is the stock of the place in its title.`;
    return { columns: alike, question };
  }
  const doubt = isUnsure(chosen) && doubtOf(keys[chosen] ?? '', textsOf(chosen), keys);
  if (doubt) {
    const question = `${title} could be the quantity, or ${doubt}. Confirm the columns if it is the quantity, or else leave it out.`;
    return { columns: [chosen], question };
  }
  return { columns: [chosen], rival: source.name ? undefined : others.find((column) => !isUnsure(column)) };
}

/** The unit in a title such as "Vials" or "Number of boxes". */
export function packsIn(title: string): string | undefined {
  const word = title.replace(/^(no\.?|number) ?of ?/i, '');
  return /s$/i.test(word) && isKnownUnit(word) && !isSameUnit(word, '') && !isMeasure(word) ? word : undefined;
}

/** The first filled cells of a column. */
function sampleOf(column: number, body: Row[]): string[] {
  const texts: string[] = [];
  for (const { cells } of body) {
    const cell = cells[column] ?? '';
    if (cell !== '' && texts.push(plainText(cell)) === SAMPLE_ROWS) break;
  }
  return texts;
}

function holdsAmounts(texts: string[]): boolean {
  return texts.filter((text) => /^\d/.test(text)).length > texts.length / 2;
}

function isMoneyOrFlag(title: string, texts: string[], key = ''): boolean {
  if (CURRENCY.test(title) || MONEY_WORD.test(titleKey(remarkOf(title)))) return true;
  if (/\by(es)?\/no?\b/i.test(title) || (title.endsWith('?') && texts.every(isFlag))) return true;
  if (texts.length === 0) return false;
  // Under a plain "Quantity", such cells are errors in their rows.
  if (PLAIN.test(key)) return false;
  const isWordForYesOrNo = (text: string): boolean => isFlag(text) && !/\d/.test(text);
  return texts.every(isWordForYesOrNo) || texts.filter((text) => CURRENCY.test(text)).length > texts.length / 2;
}

/** Says what else a column with an ambiguous title could hold, or returns undefined if its cells leave no doubt. */
function doubtOf(key: string, texts: string[], keys: string[]): string | undefined {
  if (texts.length === 0) return undefined;
  if (keysOf(UNSURE_FLAGS).includes(key)) return texts.every(isFlag) ? 'mean yes and no' : undefined;
  if (key === 'number') return 'the number of the item';
  const hasCents = texts.every((text) => /[.,]\d\d$/.test(text));
  return hasCents || keys.some((other) => MONEY_WORD.test(other)) ? 'a sum of money' : undefined;
}
