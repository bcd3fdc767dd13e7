import { escapeRegExp } from '../../../common/index.ts';
import type { Step, Target } from '../../format/flow.ts';
import { textPattern, urlPattern, urlPieces } from '../../format/patterns.ts';
import { type Part, partsOf, type Scope, shown } from '../../format/template.ts';
import { frameSelector } from '../../run/locate.ts';
import { variableOf } from '../environment.ts';
import { pathFrom } from '../origin.ts';
import type { HelperName } from './helpers.ts';
import { call, joined, list, object, type Piece, quote, regExp, template } from './syntax.ts';

const isKnown = (parts: readonly Part[]): boolean => parts.every((part) => 'text' in part);
const textOf = (part: Part): string => shown([part]);

/** The code for a step's texts, patterns and elements. It notes which helpers that code calls. */
export class Expressions {
  readonly helpers = new Set<HelperName>();
  readonly #folder: string;

  /** `folder` is that of the spec. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  helper(name: HelperName): string {
    this.helpers.add(name);
    return name;
  }

  parts(parts: readonly Part[]): string {
    return joined(parts.map((part) => this.#piece(part)));
  }

  text(written: string, scope: Scope): string {
    return this.parts(partsOf(written, scope));
  }

  json(value: unknown, scope: Scope): string {
    if (typeof value === 'string') return this.text(value, scope);
    if (Array.isArray(value)) return list(value.map((item) => this.json(item, scope)));
    if (typeof value !== 'object' || value === null) return JSON.stringify(value);
    return object(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.json(item, scope)])));
  }

  path(written: string, step: Step): string {
    const { base, parts } = pathFrom(this.#folder, step, written);
    return call(this.helper('here'), [...(base === '.' ? [] : [quote(base)]), this.parts(parts)]);
  }

  url(written: string, scope: Scope): string {
    return joined(this.#urlPieces(partsOf(written, scope)));
  }

  urlPattern(written: string, scope: Scope): string {
    const parts = partsOf(written, scope);
    if (isKnown(parts)) return regExp(urlPattern(parts, textOf));
    this.helper('escapeRegExp');
    // To the helper, only what stands between `${` and `}` is free of wildcards.
    const pieces = this.#urlPieces(parts).map((piece, index) =>
      parts[index]?.kind === 'value' ? { code: joined([piece]) } : piece,
    );
    return this.helper('urlPattern') + template(pieces);
  }

  textPattern(written: string, scope: Scope): string {
    const parts = partsOf(written, scope);
    if (isKnown(parts)) return regExp(textPattern(parts, textOf));
    const pieces = parts.map((part): Piece => {
      if (!('text' in part)) return { code: call(this.helper('escapeRegExp'), [this.parts([part])]) };
      return part.kind === 'written' ? part.text : escapeRegExp(part.text);
    });
    return `new RegExp(${joined(pieces)})`;
  }

  /** As `locate` finds it. */
  element({ locator, within }: Target, scope: Scope, hiddenToo = false): string {
    const root = within ? this.element(within, scope) + (within.locator.frame ? '.contentFrame()' : '') : 'page';
    const filter = locator.hasText ? call('.filter', [], { hasText: this.text(locator.hasText, scope) }) : '';
    return `${root}.${this.#byKind(locator, scope)}${filter}${hiddenToo || locator.role ? '' : '.visible()'}`;
  }

  #byKind(locator: Target['locator'], scope: Scope): string {
    const { role, name, label, placeholder, text, testId, css, frame = '' } = locator;
    const exact = locator.partial ? undefined : 'true';
    if (role) return call('getByRole', [quote(role)], name ? { name: this.text(name, scope), exact } : {});
    if (label) return call('getByLabel', [this.text(label, scope)], { exact });
    if (placeholder) return call('getByPlaceholder', [this.text(placeholder, scope)], { exact });
    if (text) return call('getByText', [this.text(text, scope)], { exact });
    if (testId) return call('getByTestId', [this.text(testId, scope)]);
    // Without the prefix, Playwright reads some texts as XPath or as another of its engines.
    if (css) return call('locator', [this.text(/^[#.]?[a-z][^=$]*$/i.test(css) ? css : `css=${css}`, scope)]);
    return call('locator', [this.#frame(partsOf(frame, scope))]);
  }

  #frame(name: Part[]): string {
    if (isKnown(name)) return quote(frameSelector(shown(name)));
    const value = { code: `JSON.stringify(${this.parts(name)})` };
    const [first = '', ...rest] = frameSelector('').split('""');
    return joined([first, ...rest.flatMap((text) => [value, text])]);
  }

  #urlPieces(parts: Part[]): Piece[] {
    // A slash shows whether a value at that place is encoded.
    const pieces = urlPieces(parts, (part) => ('text' in part ? part.text : '/'));
    return parts.map((part, index) => {
      if ('text' in part) return pieces[index] ?? '';
      return pieces[index] === '/' ? this.#piece(part) : { code: `encodeURIComponent(${this.parts([part])})` };
    });
  }

  #piece(part: Part): Piece {
    if ('text' in part) return part.text;
    const { name, mayBeEmpty } = variableOf(part);
    return { code: call(this.helper(mayBeEmpty ? 'env' : 'filledEnv'), [quote(name)]) };
  }
}
