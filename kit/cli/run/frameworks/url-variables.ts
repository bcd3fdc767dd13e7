import type { AppUrl } from '../app/url.ts';

/** The names under which configs and scripts look for the app. */
export function urlVariables(url: AppUrl | undefined): NodeJS.ProcessEnv {
  return url ? { E2E_BASE_URL: url.href, BASE_URL: url.href } : {};
}
