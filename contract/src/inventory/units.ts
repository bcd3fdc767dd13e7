import { nameKey } from '../text.ts';

/** Each list has the spellings of one unit. */
const MEASURES = [
  'mm millimeter millimeters millimetre millimetres',
  'cm centimeter centimeters centimetre centimetres',
  'm meter meters metre metres mètre mètres metro metros metri mtr lfm м 米',
  'km',
  'inch inches "',
  'ft foot feet',
  'yd yds yard yards',
  'm2 sqm qm',
  'm3 cbm',
  'mg',
  'g gr gram grams gramm gramme grammes gramos г',
  'kg kgs kilo kilos kilogram kilograms kilogramm кг',
  'oz ounce ounces',
  'lb lbs pound pounds',
  'μl ul',
  'ml milliliter milliliters millilitre millilitres мл',
  'cl',
  'l ltr liter liters litre litres litro litros litri л',
  'gal gallon gallons',
];
const PIECES =
  'pcs pc pce piece pieces ea each x × unit units unit(s) item items st stk stck stück pièce pièces unité unités u ud uds un unidad unidades pz pezzi stuks szt ks kpl db шт 个 個';
const PACKS = [
  'pair pairs pr prs paar paire paires par pares',
  'box boxes bx schachtel boîte boîtes caja cajas',
  'pack packs pk pkt pkg packet packets package packages packung packungen paquet paquets paquete paquetes',
  'roll rolls rolle rollen rouleau rouleaux rollo rollos',
  'set sets satz',
  'bag bags beutel',
  'bottle bottles flasche flaschen bouteille bouteilles botella botellas',
  'can cans dose dosen',
  'carton cartons karton kartons',
  'sheet sheets blatt',
  'dozen doz',
  ...'case crate jar tin tub tube vial reel spool ream sack bundle kit pallet coil tray strip length pad'
    .split(' ')
    .map((word) => `${word} ${word}s`),
];

const SPELLINGS = new Map(
  [PIECES, ...MEASURES, ...PACKS].flatMap((list) => list.split(' ').map((word) => [word, list] as const)),
);

/** Two units with the same key are one, such as `pcs`, `Stk.` and `each`. */
export function unitKey(unit: string): string {
  const word = nameKey(unit).replace(/\.$/, '');
  return SPELLINGS.get(word) ?? word;
}

/** Whether amounts in these two units may be added. An amount with no unit counts pieces. */
export function isSameUnit(one: string, other: string): boolean {
  return unitKey(one || 'pcs') === unitKey(other || 'pcs');
}

export function isKnownUnit(text: string): boolean {
  return SPELLINGS.has(nameKey(text).replace(/\.$/, ''));
}

/** Whether it is a length, a weight or the like, and no count of things. */
export function isMeasure(unit: string): boolean {
  return MEASURES.includes(unitKey(unit));
}

/** `10 m` is the number `10` and the unit `m`. Any other text comes back whole, as the number. */
export function splitAmount(text: string): { number: string; unit?: string } {
  const [, number, unit] = /^([\d.,\s'’+/⁄-]*[\d¼-¾⅐-⅞])\s*([\p{L}×][\p{L}()²³23]*\.?)$/u.exec(text) ?? [];
  if (number && unit) return { number, unit };
  return { number: text.replace(/^[x×]\s*(?=\d)/i, '') };
}
