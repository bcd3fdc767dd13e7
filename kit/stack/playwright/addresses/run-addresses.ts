import type { ConfigAddress } from './config-addresses.ts';

/** Carries `RunAddresses` from the runner to its workers. */
export const ADDRESSES_VARIABLE = 'SOUNDSTAGE_ADDRESSES';

/** The addresses that the runner found in Playwright's resolved config, including those added after `withStacks`. */
export interface RunAddresses {
  addresses: ConfigAddress[];
  /** Each project's `baseURL`, moved to its refusing server and keyed by the project's name. */
  baseUrls: Record<string, string>;
}
