import { Blocked } from '../blocked.ts';

export interface AppUrl {
  href: string;
  /** Who named it, such as `E2E_BASE_URL` or a config file. */
  source: string;
}

export const DEFAULT_URL: AppUrl = { href: 'http://localhost:3000', source: 'the default' };

/** After `URL`, which has turned every other spelling of an address into these. */
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[(::1?|::ffff:7f[\da-f]{2}:[\da-f]+)\])$/;

export function urlFromEnvironment(env: NodeJS.ProcessEnv): AppUrl | undefined {
  if (env.E2E_BASE_URL?.trim()) return parseUrl(env.E2E_BASE_URL, 'E2E_BASE_URL');
  // Vite and Vue CLI use the same name for the path that an app is served under.
  return env.BASE_URL?.trim() && !/^\.?\//.test(env.BASE_URL) ? parseUrl(env.BASE_URL, 'BASE_URL') : undefined;
}

/** Spells it the standard way, so that no other parser can read another host out of it. */
export function parseUrl(text: string, source: string): AppUrl {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    const shown = text.replace(/[^/]*@/, '');
    throw new Blocked(`The URL "${shown}" from ${source} is not valid.`, `Write it like ${DEFAULT_URL.href}.`);
  }
  // Tests append paths to it.
  return { href: text.trim().endsWith('/') ? url.href : url.href.replace(/\/$/, ''), source };
}

/** Goes by the name alone, since a look-up would already leave the machine. */
export function isLocal({ href }: AppUrl): boolean {
  return LOOPBACK.test(new URL(href).hostname);
}

export function refuseRemote(urls: AppUrl[]): void {
  const remote = urls.find((url) => !isLocal(url));
  if (!remote) return;
  throw new Blocked(
    `${shown(remote)} (from ${remote.source}) is not on this machine, and tests can change its data.`,
    'Add --allow-remote if you mean to test it.',
  );
}

/** Without its password, and without a query that may hold one. */
export function shown({ href }: AppUrl): string {
  const { origin, pathname } = new URL(href);
  return `${origin}${pathname}`.replace(/\/$/, '');
}

export function portOf({ href }: AppUrl): number {
  const { port, protocol } = new URL(href);
  return Number(port || (protocol === 'https:' ? 443 : 80));
}
