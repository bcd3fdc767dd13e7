import type { FullConfig, PlaywrightTestConfig } from '@playwright/test';
import type { SoundstageConfig } from '../../config.ts';
import { couldNotRun, say } from '../runner-output.ts';
import { addressesIn, type ConfigAddress, urlOfServer } from './config-addresses.ts';
import { endpointOf, withOrigin } from './endpoint.ts';
import { AddressGuard, refusalOf } from './guard.ts';
import { guardProcess } from './guard-process.ts';
import { startRefusingServers } from './refusing-servers.ts';
import { ADDRESSES_VARIABLE, type RunAddresses } from './run-addresses.ts';
import { describeServer, howToAllow, isAllowed, serversIn, serversToStart } from './web-servers.ts';

/** Playwright's interface for what it sets up before web servers and global set-up, and tears down after them. */
export interface RunnerPlugin {
  name: string;
  setup(playwright: FullConfig): Promise<void>;
  teardown(): Promise<void>;
}

const IN_THE_RUNNER =
  'globalSetup, globalTeardown and the top level of a spec have no stack. ' +
  "Move the request into a workflow's seed or reset hook, or into a test.";

const IN_ANOTHER_PROGRAM =
  'It came from a program or browser that was given the baseURL where there is no stack, as in globalSetup or ' +
  'in a spec that imports test from "@playwright/test". Start it in a seed hook, or in a test from "soundstage".';

/**
 * Guards the runner's process, which has no stack, and tells the workers of the addresses. `written` is the Playwright
 * config as the user wrote it.
 */
export function guardRunner(config: SoundstageConfig, written: PlaywrightTestConfig): RunnerPlugin {
  const refusals = new Set<string>();
  let release: (() => Promise<void>) | undefined;

  function onRefusal({ message }: Error): void {
    // The refusal is printed at once, because UI mode tears down only when it is closed.
    if (!refusals.has(message)) say(message);
    refusals.add(message);
  }

  async function setup(playwright: FullConfig): Promise<void> {
    checkServers(playwright);
    const guard = new AddressGuard({ config, withoutStack: IN_THE_RUNNER, onRefusal });
    guard.add([...addressesIn(written), ...addressesIn(playwright)]);
    const refusingServers = await startRefusingServers(
      guard.addresses,
      (address) => refusalOf(address, IN_ANOTHER_PROGRAM).message,
      (address, request) => onRefusal(refusalOf(address, IN_ANOTHER_PROGRAM, request)),
    );
    guard.add(refusingServers.addresses);
    const releaseProcess = guardProcess(guard);
    const restoreVariables = replaceBaseUrls(refusingServers.addresses, playwright);
    release = () => {
      restoreVariables();
      releaseProcess();
      return refusingServers.close();
    };
  }

  function checkServers(playwright: FullConfig): void {
    const late = serversToStart(playwright).find((server) => !isAllowed(server, config));
    if (late) {
      throw couldNotRun(
        `${describeServer(late)} is added after withStacks(), and would run outside the stack. ` +
          `Remove it, since the stack has the app. ${howToAllow(late)}`,
      );
    }
    for (const server of serversIn(written).filter((one) => !isAllowed(one, config)))
      say(`${describeServer(server)} is not started, since tests run on stacks. ${howToAllow(server)}`);
  }

  /** Puts the refusing servers wherever code looks for the app. Returns the function that restores the variables. */
  function replaceBaseUrls(addresses: ConfigAddress[], playwright: FullConfig): () => void {
    const onRefusingServer = (url: string | undefined): string | undefined => {
      const refusingOrigin = addresses.find(({ origin }) => endpointOf(origin) === endpointOf(url))?.refusingOrigin;
      return url && refusingOrigin && withOrigin(url, refusingOrigin);
    };
    const baseUrls: RunAddresses['baseUrls'] = {};
    for (const { name, use } of playwright.projects) {
      const baseURL = onRefusingServer(use.baseURL);
      if (baseURL) use.baseURL = baseUrls[name] = baseURL;
    }
    const server = Array.isArray(written.webServer) ? undefined : written.webServer;
    const url = server && onRefusingServer(urlOfServer(server));
    // Playwright has already listed the servers that it starts, so only the user's code reads this one.
    if (url) playwright.webServer = { ...server, url, port: Number(new URL(url).port) };

    const inherited = process.env.PLAYWRIGHT_TEST_BASE_URL;
    if (inherited) process.env.PLAYWRIGHT_TEST_BASE_URL = onRefusingServer(inherited) ?? inherited;
    process.env[ADDRESSES_VARIABLE] = JSON.stringify({ addresses, baseUrls } satisfies RunAddresses);
    return () => {
      if (inherited) process.env.PLAYWRIGHT_TEST_BASE_URL = inherited;
      delete process.env[ADDRESSES_VARIABLE];
    };
  }

  async function teardown(): Promise<void> {
    await release?.();
    release = undefined;
    const messages = [...refusals];
    refusals.clear();
    if (messages.length > 0) throw couldNotRun(messages.join('\n\n'));
  }

  return { name: 'soundstage', setup, teardown };
}
