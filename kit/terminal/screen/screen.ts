import { isOnScreen, type Pattern } from './pattern.ts';
import { type Row, textOfRow, textOfRows } from './rows.ts';
import { selectedItemOf } from './selection.ts';
import type { Style } from './style.ts';

export interface ScreenOptions {
  /** Names for screens, each with a text that only that screen shows. */
  screens?: Record<string, Pattern>;
  /** The sign before the selected item of a list, or `inverse`. Default: the usual arrows, and inverse video. */
  selectionMarker?: string;
}

/** What a terminal showed at one moment. It never changes. */
export interface Screen {
  /** The screen's text. Wrapped lines are joined, and trailing spaces and empty lines are removed. */
  readonly text: string;
  /** The text of each row. */
  readonly lines: readonly string[];
  /** The cursor's position, counted in cells from 0. A wide character takes two cells. */
  readonly cursor: { readonly row: number; readonly column: number; readonly isVisible: boolean };
  /** Whether this is the alternate screen, as in a pager or an editor. */
  readonly isAlternate: boolean;
  /** The name that the program gives the screen, else the first name in `screens` that matches. */
  readonly name: string | undefined;
  readonly selectedItem: string | undefined;
  /** The style of the first character of `text`, where it first stands within one row. */
  styleOf(text: string): Style | undefined;
}

export interface Grid {
  rows: Row[];
  columns: number;
  cursor: Screen['cursor'];
  isAlternate: boolean;
}

export class Frame implements Screen {
  readonly text: string;
  readonly cursor: Screen['cursor'];
  readonly isAlternate: boolean;
  readonly #grid: Grid;
  readonly #options: ScreenOptions;
  readonly #ownName: string | undefined;

  constructor(grid: Grid, options: ScreenOptions, ownName?: string) {
    this.text = textOfRows(grid.rows);
    this.cursor = grid.cursor;
    this.isAlternate = grid.isAlternate;
    this.#grid = grid;
    this.#options = options;
    this.#ownName = ownName;
  }

  get grid(): Grid {
    return this.#grid;
  }

  get lines(): string[] {
    return this.#grid.rows.map((row) => textOfRow(row).trimEnd());
  }

  get name(): string | undefined {
    return this.#ownName ?? Object.keys(this.#options.screens ?? {}).find((name) => this.is(name));
  }

  get selectedItem(): string | undefined {
    return selectedItemOf(this.#grid.rows, this.#options.selectionMarker);
  }

  /** Whether the screen has this name. It can have several. */
  is(name: string): boolean {
    const pattern = Object.entries(this.#options.screens ?? {}).find(([other]) => other === name)?.[1];
    return name === this.#ownName || (pattern !== undefined && isOnScreen(this.text, pattern));
  }

  /** Whether both frames show the same, apart from the cursor. */
  looksLike(other: Frame | undefined): boolean {
    if (other?.text !== this.text || other.#ownName !== this.#ownName) return false;
    return JSON.stringify(other.#grid.rows) === JSON.stringify(this.#grid.rows);
  }

  styleOf(text: string): Style | undefined {
    for (const row of this.#grid.rows) {
      let offset = textOfRow(row).indexOf(text);
      for (const span of offset < 0 ? [] : row.spans) {
        if (offset < span.text.length) return span.style;
        offset -= span.text.length;
      }
    }
    return undefined;
  }
}
