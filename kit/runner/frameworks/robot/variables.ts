import { shortPath } from '../../../common/index.ts';
import type { AppUrl } from '../../app/url.ts';
import { readSource } from '../../project/files.ts';

export interface RobotVariable {
  /** The name in upper case and without spaces and underscores, all of which Robot ignores. */
  name: string;
  value: string;
  source: string;
}

const SEPARATOR = /\s+\|\s+|\s{2,}|\t/;

/** Reads and expands the scalar variables of the files. `given` holds `name:value` overrides, and the last wins. */
export function readVariables(files: string[], given: string[]): RobotVariable[] {
  const overrides = given.toReversed().map((pair) => {
    const [name = '', ...value] = pair.split(':');
    return { name: normalised(name), value: value.join(':'), source: '--variable' };
  });
  const written = files.flatMap(variablesIn).filter(({ name }) => !overrides.some((other) => other.name === name));
  const all = [...overrides, ...written];
  const fill = (value: string, depth: number): string =>
    value
      .replace(/%\{(\w+)(?:=(.*?))?\}/g, (whole, name: string, fallback = whole) => process.env[name] ?? fallback)
      .replace(/\$\{(.+?)\}/g, (whole, name: string) => {
        const used = all.find((variable) => variable.name === normalised(name));
        return used && depth > 0 ? fill(used.value, depth - 1) : whole;
      });
  return all.map((variable) => ({ ...variable, value: fill(variable.value, 5) }));
}

function variablesIn(file: string): RobotVariable[] {
  let isInSection = false;
  return readSource(file)
    .split('\n')
    .flatMap((line, index) => {
      const [first = '', value] = line
        .trim()
        .replace(/^\| +| +\|$/g, '')
        .split(SEPARATOR);
      if (first.startsWith('*')) isInSection = /^\*+\s*variables?\b/i.test(first);
      const name = /^\$\{(.+)\} ?=?$/.exec(first)?.[1];
      return isInSection && name && value
        ? [{ name: normalised(name), value, source: `${shortPath(file)}:${index + 1}` }]
        : [];
    });
}

function normalised(name: string): string {
  return name.replace(/[\s_]/g, '').toUpperCase();
}

/* Robot has no settings for the app or the browser, so the runner sets the variables that suites commonly use. */

const APP = ['BASEURL', 'APPURL', 'SITEURL', 'URL'];
const PAGES = ['LOGINURL', 'HOMEURL', 'SERVER'];

/** Overrides only the first URL variable that the suite has. A `URL` beside a `BASE_URL` is usually a subpage. */
export function urlOverride(variables: RobotVariable[], { href }: AppUrl): string {
  return `${APP.find((wanted) => variables.some(({ name }) => name === wanted)) ?? 'BASE_URL'}:${href}`;
}

export function urlsInVariables(variables: RobotVariable[]): AppUrl[] {
  return [...APP, ...PAGES]
    .flatMap((wanted) => variables.filter(({ name }) => name === wanted))
    .filter(({ value }) => /^https?:\/\/[^/$%]+(\/|$)/.test(value) && URL.canParse(value))
    .map(({ value, source }) => ({ href: new URL(value).origin, source }));
}

/** The Browser library takes `headless`, and SeleniumLibrary has browser names that begin with it. */
export function headlessOverride(variables: RobotVariable[], headless: boolean): string | undefined {
  if (variables.some(({ name }) => name === 'HEADLESS')) return `HEADLESS:${headless ? 'True' : 'False'}`;
  const { value = '' } = variables.find(({ name }) => name === 'BROWSER') ?? {};
  const browser = /^(?:headless|google)?(chrome|firefox)$/.exec(value.replace(/[\s_]/g, '').toLowerCase())?.[1];
  return browser && `BROWSER:${headless ? 'headless' : ''}${browser}`;
}
