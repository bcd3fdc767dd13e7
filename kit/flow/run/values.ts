import { masker } from '../../common/index.ts';
import type { Stack } from '../../stack/index.ts';
import type { LoadedFlow } from '../format/flow.ts';
import { textPattern, urlPattern, urlPieces } from '../format/patterns.ts';
import { mapTexts, type Part, partsOf, type Scope } from '../format/template.ts';

export const REDACTED = '***';

/** The variable that gives a service's URL where there is no stack. */
export const urlVariable = (service: string): string => `${service.toUpperCase().replace(/\W/g, '_')}_URL`;

/** Fills a step's templates, and keeps the secrets out of all that is shown. */
export class Values {
  readonly secrets: string[];
  readonly redact: (text: string) => string;
  readonly #stack: Stack | undefined;

  constructor({ secrets }: Pick<LoadedFlow, 'secrets'>, stack?: Stack) {
    this.#stack = stack;
    this.secrets = secrets.flatMap((name) => this.variable(name) || []);
    this.redact = masker(this.secrets.map((secret) => [secret, REDACTED]));
  }

  /** A stack's own wins, as in its Compose file. */
  variable(name: string): string | undefined {
    const env = this.#stack && Object.hasOwn(this.#stack.env, name) ? this.#stack.env : process.env;
    return Object.hasOwn(env, name) ? env[name] : undefined;
  }

  readonly of = (part: Part): string => {
    if ('text' in part) return part.text;
    if (part.kind === 'url' && this.#stack) return this.#stack.url(part.name);
    const name = part.kind === 'url' ? urlVariable(part.name) : part.name;
    const value = this.variable(name);
    if (value === undefined || (value === '' && part.kind !== 'env')) throw new MissingVariable(name);
    return value;
  };

  text(template: string, scope: Scope): string {
    return partsOf(template, scope).map(this.of).join('');
  }

  json<Value>(value: Value, scope: Scope): Value {
    return mapTexts(value, (text) => this.text(text, scope));
  }

  url(template: string, scope: Scope): string {
    return urlPieces(partsOf(template, scope), this.of).join('');
  }

  urlPattern(template: string, scope: Scope): RegExp {
    return new RegExp(urlPattern(partsOf(template, scope), this.of));
  }

  textPattern(template: string, scope: Scope): RegExp {
    return new RegExp(textPattern(partsOf(template, scope), this.of));
  }
}

export class MissingVariable extends Error {
  constructor(name: string) {
    super(`The flow needs the environment variable ${name}, which is not set.`);
  }
}
