import { existsSync, readFileSync } from 'node:fs';
import type { BrowserContextOptions } from '@playwright/test';
import { HOST } from '../../probes.ts';
import { endpointAt, endpointOf, partsOf } from './endpoint.ts';
import type { AddressGuard } from './guard.ts';

type StorageState = BrowserContextOptions['storageState'];

/** Gives the stack's origins a copy of the cookies and storage of the addresses that lead there. */
export function storageStateOnStack(given: StorageState, guard: AddressGuard): StorageState {
  const ports = new Map(
    guard.endpoints.flatMap((endpoint) => {
      const destination = guard.destinationOf(endpoint);
      return destination && !(destination instanceof Error) ? [[endpoint, destination.port] as const] : [];
    }),
  );
  // Playwright reports a missing file, and only to a test that needs it.
  if (!given || ports.size === 0 || (typeof given === 'string' && !existsSync(given))) return given;
  const state: Exclude<typeof given, string> =
    typeof given === 'string' ? JSON.parse(readFileSync(given, 'utf8')) : given;
  const { cookies = [], origins = [] } = state;

  const leadsToStack = (domain: string): boolean =>
    [...ports.keys()].some((endpoint) => endpointAt(domain.replace(/^\./, ''), partsOf(endpoint).port) === endpoint);
  const movedCookies = cookies.flatMap((cookie) =>
    cookie.domain && cookie.domain !== HOST && leadsToStack(cookie.domain) ? { ...cookie, domain: HOST } : [],
  );
  const movedOrigins = origins.flatMap((storage) => {
    const endpoint = endpointOf(storage.origin);
    const port = endpoint && ports.get(endpoint);
    return port ? { ...storage, origin: `${new URL(storage.origin).protocol}//${HOST}:${port}` } : [];
  });
  if (movedCookies.length + movedOrigins.length === 0) return given;
  // What was saved on the stack itself comes last, and so wins.
  return { ...state, cookies: [...movedCookies, ...cookies], origins: [...movedOrigins, ...origins] };
}
