import { shortPath } from '../../common/index.ts';
import { type AppUrl, parseUrl } from '../app/url.ts';
import type { Request } from './adapter.ts';

/** For a framework with one base URL: that of its own command line, else the environment's, else its config's. */
export function baseUrlOf({ suite, chosenUrl }: Request, inArguments?: string, inConfig?: string | null): AppUrl[] {
  if (inArguments) return [parseUrl(inArguments, 'the command line')];
  if (chosenUrl) return [chosenUrl];
  return inConfig ? [parseUrl(inConfig, shortPath(suite.config ?? ''))] : [];
}

/** The names under which configs and scripts look for the app. */
export function urlVariables(url: AppUrl | undefined): NodeJS.ProcessEnv {
  return url ? { E2E_BASE_URL: url.href, BASE_URL: url.href } : {};
}
