import { NOTHING_SHARED, type Shared } from './isolation/shared.ts';
import { endpointOf } from './playwright/addresses/endpoint.ts';
import { configuredTimeoutOf, isStackCount, MOST_STACKS } from './settings.ts';
import type { Stack } from './stack.ts';

/** A file for the report of a failed test. */
export interface Attachment {
  /** The file's name, such as `database.sqlite`. */
  name: string;
  contentType: string;
  body: string | Uint8Array;
}

/** One Playwright project, with a stack for each of its workers. Paths are relative to the Playwright config. */
export interface Workflow {
  /** The name of the project and its log folder. It consists of lower-case letters, digits, `-` and `_`. */
  name: string;
  /** The workflow's specs, as in Playwright. Default: files whose name starts with `<name>.`. */
  testMatch?: string | RegExp | (string | RegExp)[];
  /** An env file with the variables of the Compose file. They win over the shell's. */
  envFile?: string;
  /** The Compose profiles to enable, or a function that picks them from the env file. */
  profiles?: string[] | ((env: Readonly<Record<string, string>>) => string[]);
  /** How many of its tests may run at once, each on a stack of its own. Default: 1. `E2E_STACKS` overrides it. */
  stacks?: number;
  /** The services whose traffic tests can delay or drop. Each gets a relay in front of it. */
  relayed?: string[];
  /** Runs once for each stack, when it is healthy. */
  seed?: (stack: Stack) => Promise<void> | void;
  /** Runs before every test. */
  reset?: (stack: Stack) => Promise<void> | void;
  /** Runs after a failed test, once its faults are undone. What it returns goes into the report. */
  evidence?: (stack: Stack) => Promise<Attachment[]> | Attachment[];
}

export interface SoundstageConfig {
  /** The Compose file that describes a stack. */
  composeFile: string;
  /** Compose files to lay over it, in order, as with further `--file` options. */
  overrideFiles?: string[];
  workflows: Workflow[];
  /** The service whose URL becomes Playwright's `baseURL`. */
  baseUrlService?: string;
  /** Servers outside the stack that tests reach on purpose, such as `http://localhost:5173`. Host and port count. */
  outsideAddresses?: string[];
  /** Variables of the Compose file that all workflows share. */
  env?: Record<string, string>;
  /**
   * Milliseconds that a stack has to become healthy, and that each hook may take, or a time such as `'90s'`.
   * Default: 30 000. `E2E_STARTUP_TIMEOUT`, in seconds, overrides it.
   */
  startupTimeout?: number | string;
  /** On Docker, the image that relays run in: any with `node`. Default: `E2E_NODE_IMAGE`, else `node:24-bookworm-slim`. */
  relayImage?: string;
  /** The volumes, networks and folders that containers share with this machine. All others are separate for each stack. */
  shared?: Partial<Shared>;
}

/** Types and checks the content of `soundstage.config.ts`. */
export function defineConfig(config: SoundstageConfig): SoundstageConfig {
  if (typeof config.composeFile !== 'string') throw new Error("The config needs composeFile, such as 'compose.yml'.");
  if (!Array.isArray(config.workflows)) throw new Error("The config needs workflows, such as [{ name: 'smoke' }].");
  for (const [kind, list] of Object.entries(config.shared ?? {})) {
    if (
      !Object.hasOwn(NOTHING_SHARED, kind) ||
      !Array.isArray(list) ||
      list.some((entry) => typeof entry !== 'string' || !entry)
    )
      throw new Error(
        `shared takes lists of ${Object.keys(NOTHING_SHARED).join(', ')}, as in { volumes: ['npm-cache'] }.`,
      );
  }
  configuredTimeoutOf(config);
  const { outsideAddresses = [] } = config;
  if (!Array.isArray(outsideAddresses) || !outsideAddresses.every(endpointOf))
    throw new Error(
      `outsideAddresses is ${JSON.stringify(outsideAddresses)}. List URLs, as in ['http://localhost:5173'].`,
    );
  const names = new Set<string>();
  for (const { name, stacks = 1 } of config.workflows) {
    if (typeof name !== 'string') throw new Error("Each workflow needs a name, as in { name: 'smoke' }.");
    if (!/^[a-z0-9][a-z0-9_-]*$/.test(name)) {
      throw new Error(`The workflow name "${name}" must consist of lower-case letters, digits, "-" and "_".`);
    }
    if (names.has(name)) throw new Error(`Two workflows are named "${name}". Rename one.`);
    if (!isStackCount(stacks)) throw new Error(`${name}: stacks must be a whole number from 1 to ${MOST_STACKS}.`);
    names.add(name);
  }
  return config;
}
