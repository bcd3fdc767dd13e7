import type { ConfigAddress } from './config-addresses.ts';

/** Carries `RunAddresses` from the runner to its workers. */
export const ADDRESSES_VARIABLE = 'SOUNDSTAGE_ADDRESSES';

/** What the runner found in the config as Playwright resolved it, with all that was added after `withStacks`. */
export interface RunAddresses {
  addresses: ConfigAddress[];
  /** Each project's `baseURL` on its refusing server, by the project's name. */
  baseUrls: Record<string, string>;
}
