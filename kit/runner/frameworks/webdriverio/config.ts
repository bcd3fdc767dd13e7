/* The parts of a WebdriverIO config that both the runner and its wrapping config use. */

interface Connection {
  hostname?: string;
  port?: number | string;
  user?: string;
  key?: string;
}

export interface Options {
  binary?: string;
  args?: string[];
}

export type Capabilities = Connection & {
  browserName?: string;
  browserVersion?: string;
} & Partial<Record<`${string}:${string}Options`, Options>>;

export type Hook = (...args: never[]) => unknown;

export interface WdioConfig extends Connection {
  baseUrl?: string | null;
  cacheDir?: string;
  runner?: unknown;
  services?: unknown[];
  reporters?: unknown[];
  capabilities?: unknown;
  onWorkerStart?: Hook | Hook[];
  onComplete?: Hook | Hook[];
}

export const BROWSERS = {
  chrome: { names: /^(google ?)?chrom/i, options: 'goog:chromeOptions', driver: 'chromedriver' },
  firefox: { names: /firefox|^ff$|^mozilla/i, options: 'moz:firefoxOptions', driver: 'geckodriver' },
  edge: { names: /edge$/i, options: 'ms:edgeOptions', driver: 'edgedriver' },
} as const;

export type BrowserKind = keyof typeof BROWSERS;

export function kindOf({ browserName = '' }: Capabilities): BrowserKind | undefined {
  return (Object.keys(BROWSERS) as BrowserKind[]).find((kind) => BROWSERS[kind].names.test(browserName));
}

/** Each browser's capabilities, however a list, `alwaysMatch` or a multiremote set-up nests them. */
export function browsersIn(capabilities: unknown): Capabilities[] {
  if (typeof capabilities !== 'object' || capabilities === null) return [];
  return 'browserName' in capabilities
    ? [capabilities as Capabilities]
    : Object.values(capabilities).flatMap(browsersIn);
}

/** Whether a grid, a cloud or a service provides the browser, instead of WebdriverIO. */
export function isProvided(config: WdioConfig, browser: Capabilities): boolean {
  const connects = ({ hostname = 'localhost', port, user, key }: Connection): boolean =>
    hostname !== 'localhost' || Boolean(port || (user && key));
  const services = (config.services ?? []).flat().filter((service) => typeof service === 'string');
  return (
    connects(config) ||
    connects(browser) ||
    Object.keys(browser).some((key) => key.startsWith('appium:')) ||
    services.some((service) => /driver|selenium|appium|docker|devtools|electron/.test(service))
  );
}
