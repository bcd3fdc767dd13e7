import { existsSync, readFileSync } from 'node:fs';
import type { BrowserContextOptions } from '@playwright/test';
import { HOST } from '../../probes.ts';
import { type Endpoint, endpointAt, endpointOf, hostAndPortOf } from './endpoint.ts';
import type { AddressGuard } from './guard.ts';

type SignIn = Pick<BrowserContextOptions, 'storageState' | 'httpCredentials'>;

/** The stack's port for each address that leads there. */
type Ports = Map<Endpoint, number>;

/** Playwright's fixtures fill in the options of new contexts through this interface, which its types leave out. */
interface Instrumentation {
  addListener(listener: object): void;
  removeListener(listener: object): void;
}

/**
 * Makes cookies, storage and credentials for a redirected address apply to the stack's own origin too, in every new
 * browser context and request context. Returns the function that undoes it.
 */
export function followSignIns(playwright: object, guard: AddressGuard): () => void {
  const follow = (options: SignIn): void => {
    const ports: Ports = new Map(
      guard.endpoints.flatMap((endpoint) => {
        const destination = guard.destinationOf(endpoint);
        return destination && !(destination instanceof Error) ? [[endpoint, destination.port] as const] : [];
      }),
    );
    if (options.storageState) options.storageState = storageStateOnStack(options.storageState, ports);
    if (options.httpCredentials) options.httpCredentials = credentialsOnStack(options.httpCredentials, ports);
  };
  const listener = { runBeforeCreateBrowserContext: follow, runBeforeCreateRequestContext: follow };
  const instrumentation: Instrumentation = Reflect.get(playwright, '_instrumentation');
  instrumentation.addListener(listener);
  return () => instrumentation.removeListener(listener);
}

/** A copy of each entry whose origin leads to the stack, with the stack's origin. */
function copiesOnStack<Entry extends { origin?: string }>(entries: Entry[], ports: Ports): Entry[] {
  return entries.flatMap((entry) => {
    const endpoint = endpointOf(entry.origin);
    const port = endpoint && ports.get(endpoint);
    return entry.origin && port ? { ...entry, origin: `${new URL(entry.origin).protocol}//${HOST}:${port}` } : [];
  });
}

function credentialsOnStack(given: NonNullable<SignIn['httpCredentials']>, ports: Ports): SignIn['httpCredentials'] {
  // The first entry that matches is used, so each copy takes the place of its original in that order.
  const all = [given].flat().flatMap((entry) => [entry, ...copiesOnStack([entry], ports)]);
  return all.length === 1 ? given : all;
}

function storageStateOnStack(given: NonNullable<SignIn['storageState']>, ports: Ports): SignIn['storageState'] {
  // Playwright reports a missing file itself.
  if (ports.size === 0 || (typeof given === 'string' && !existsSync(given))) return given;
  const state: Exclude<typeof given, string> =
    typeof given === 'string' ? JSON.parse(readFileSync(given, 'utf8')) : given;
  const { cookies = [], origins = [] } = state;

  const leadsToStack = (domain: string): boolean =>
    [...ports.keys()].some(
      (endpoint) => endpointAt(domain.replace(/^\./, ''), hostAndPortOf(endpoint).port) === endpoint,
    );
  const movedCookies = cookies.flatMap((cookie) =>
    cookie.domain && cookie.domain !== HOST && leadsToStack(cookie.domain) ? { ...cookie, domain: HOST } : [],
  );
  const movedOrigins = copiesOnStack(origins, ports);
  if (movedCookies.length + movedOrigins.length === 0) return given;
  // Entries that were saved on the stack itself come last, so that they win.
  return { ...state, cookies: [...movedCookies, ...cookies], origins: [...movedOrigins, ...origins] };
}
