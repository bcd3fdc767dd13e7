import type { AppUrl } from '../../app/url.ts';
import type { RobotVariable } from './variables.ts';

/* Robot has no settings for the app or the browser. These are the variables that suites commonly use for them. */

const APP = ['BASEURL', 'APPURL', 'SITEURL', 'URL'];
const PAGES = ['LOGINURL', 'HOMEURL', 'SERVER'];

/** Only for the first name that the suite has: a `URL` beside a `BASE_URL` is most often a page under it. */
export function urlOverride(variables: RobotVariable[], { href }: AppUrl): string {
  return `${APP.find((wanted) => variables.some(({ name }) => name === wanted)) ?? 'BASE_URL'}:${href}`;
}

export function urlsOf(variables: RobotVariable[]): AppUrl[] {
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
