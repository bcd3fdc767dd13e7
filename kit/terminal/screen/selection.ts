import { type Row, textOfRow } from './rows.ts';

/** The markers are tried in order. The doubtful ones come last, because `>` is also a prompt and a dot a bullet. */
const MARKERS = ['❯', '▸', '▶', '►', '➤', '›', '→'];
const DOUBTFUL_MARKERS = ['>', '●', '◉'];
const BETWEEN_PANES = /[│┃║]/;
const BORDER = /^[\s|]+|[\s|]+$/g;

/** Finds the selected item by `marker`, which is the program's own sign or `inverse`. The last match counts. */
export function selectedItemOf(rows: Row[], marker: string | undefined): string | undefined {
  if (marker === 'inverse') return inverseTexts(rows).at(-1);
  const lines = rows.flatMap((row) => textOfRow(row).split(BETWEEN_PANES)).map((line) => line.replace(BORDER, ''));
  const textAfter = (sign: string, gap: string): string | undefined =>
    lines.findLast((line) => line.startsWith(sign + gap))?.slice(sign.length);
  const marked = (markers: string[], gap: string): string | undefined =>
    markers.map((sign) => textAfter(sign, gap)?.trim()).find(Boolean);
  if (marker !== undefined) return marked([marker], '');
  // The first and last rows are tried last, because title and status bars are inverse too.
  const inner = inverseTexts(rows.slice(1, -1));
  return marked(MARKERS, '') ?? inner.at(-1) ?? marked(DOUBTFUL_MARKERS, ' ') ?? inverseTexts(rows)[0];
}

/** The texts in inverse video. Single cells are left out, because they are a cursor that the program drew. */
function inverseTexts(rows: Row[]): string[] {
  return rows.flatMap(({ spans }) =>
    spans
      .map(({ text, style }) => (style.inverse ? text : '\n'))
      .join('')
      .split('\n')
      .filter((text) => text.length > 1 && text.trim())
      .map((text) => text.trim()),
  );
}
