import { isLocal } from '../../common/index.ts';
import { BlockedError } from '../blocked-error.ts';

export interface AppUrl {
  href: string;
  /** Where the URL came from, such as `E2E_BASE_URL` or a config file. */
  source: string;
}

export const DEFAULT_URL: AppUrl = { href: 'http://localhost:3000', source: 'the default' };

export function urlFromEnvironment(env: NodeJS.ProcessEnv): AppUrl | undefined {
  if (env.E2E_BASE_URL?.trim()) return parseUrl(env.E2E_BASE_URL, 'E2E_BASE_URL');
  // Vite and Vue CLI use the same name for the path that an app is served under.
  return env.BASE_URL?.trim() && !/^\.?\//.test(env.BASE_URL) ? parseUrl(env.BASE_URL, 'BASE_URL') : undefined;
}

/** Parses and normalises a URL, so that no other parser can read a different host from it. */
export function parseUrl(text: string, source: string): AppUrl {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    const shown = text.replace(/[^/]*@/, '');
    throw new BlockedError(`The URL "${shown}" from ${source} is not valid.`, `Write it like ${DEFAULT_URL.href}.`);
  }
  // The URL gains no trailing slash, because tests append paths to it.
  return { href: text.trim().endsWith('/') ? url.href : url.href.replace(/\/$/, ''), source };
}

export function refuseRemote(urls: AppUrl[]): void {
  const remote = urls.find((url) => !isLocal(url));
  if (!remote) return;
  throw new BlockedError(
    `${displayUrl(remote)} (from ${remote.source}) is not on this machine, and tests can change its data.`,
    'Add --allow-remote if you mean to test it.',
  );
}

/** The URL as messages show it. The password is left out, and so is the query, which may hold one. */
export function displayUrl({ href }: AppUrl): string {
  const { origin, pathname } = new URL(href);
  return `${origin}${pathname}`.replace(/\/$/, '');
}
