import type { PlaywrightTestConfig } from '@playwright/test';
import { endpointOf, originOf } from './endpoint.ts';

/** An address that the user's Playwright config names. */
export interface ConfigAddress {
  origin: string;
  /** The setting that names it, such as `use.baseURL`. */
  source: string;
  /** The origin of the server that the run hands out in place of this address, and that refuses every request. */
  refusingOrigin?: string;
}

export type WebServer = Exclude<NonNullable<PlaywrightTestConfig['webServer']>, unknown[]>;

/** The keys that a user's config and Playwright's resolved config have in common. */
interface ConfigPart {
  use?: object;
  webServer?: WebServer | WebServer[] | null;
}

const VARIABLES = ['PLAYWRIGHT_TEST_BASE_URL', 'E2E_BASE_URL', 'BASE_URL'];

/** A URL in one of these options is data, or says where the browser itself runs. No test's request goes there. */
const NOT_DESTINATIONS = new Set([
  'soundstage',
  'clientCertificates',
  'connectOptions',
  '_optionConnectOptions',
  'env',
  'extraHTTPHeaders',
  'httpCredentials',
  'storageState',
]);

/** The search of options stops at this depth, because an option can hold an object that refers to itself. */
const DEEPEST_OPTION = 4;

/** Every URL in `use`, the user's own options included, the web servers, and the variables that name a base URL. */
export function addressesIn(config: ConfigPart & { projects?: ConfigPart[] }): ConfigAddress[] {
  return [
    ...[config, ...(config.projects ?? [])].flatMap(({ use, webServer }) => [
      ...addressesInOption(use, ['use']),
      ...[webServer ?? []].flat().flatMap((server) => addressOf(urlOfServer(server), 'webServer')),
    ]),
    ...VARIABLES.flatMap((name) => addressOf(process.env[name], name)),
  ];
}

export function urlOfServer({ url, port }: WebServer): string | undefined {
  return url || (port ? `http://localhost:${port}` : undefined);
}

export function isProxy(source: string): boolean {
  return source.endsWith('.proxy.server');
}

function addressesInOption(value: unknown, path: string[]): ConfigAddress[] {
  const source = path.join('.');
  if (typeof value === 'string') {
    const lacksScheme = isProxy(source) && !value.includes('://');
    return addressOf(lacksScheme ? `http://${value}` : value, source);
  }
  if (typeof value !== 'object' || value === null || path.length > DEEPEST_OPTION) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    NOT_DESTINATIONS.has(key) ? [] : addressesInOption(inner, [...path, key]),
  );
}

function addressOf(url: string | undefined, source: string): ConfigAddress[] {
  return url && endpointOf(url) ? [{ origin: originOf(url), source }] : [];
}
