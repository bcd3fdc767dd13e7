import type { PlaywrightTestConfig } from '@playwright/test';
import { configIn, loadConfig } from '../../config-file.ts';
import type { SelectedWorkflow } from '../../life-cycle/hooks.ts';
import type { StackClient } from '../../stack-client.ts';
import { addressesIn } from './config-addresses.ts';
import { AddressGuard } from './guard.ts';
import { guardProcess } from './guard-process.ts';

/** Runs `work` under the guard, and throws afterwards if a request was refused. */
export type Guarded = (stack: StackClient, work: () => Promise<void>) => Promise<void>;

/**
 * Makes the addresses of the project's Playwright config lead to the stack in hooks and flows, as they do in a test.
 */
export async function guardAddresses({ config, workflow }: SelectedWorkflow, root: string): Promise<Guarded> {
  const path = configIn(root, 'playwright');
  const playwright = path ? await loadConfig(path, (loaded: PlaywrightTestConfig) => loaded) : {};
  const baseUrl =
    playwright.projects?.find(({ name }) => name === workflow.name)?.use?.baseURL ?? playwright.use?.baseURL;

  return async (stack, work) => {
    const refusals = new Set<string>();
    const guard = new AddressGuard({
      config,
      withoutStack: 'The stack has been removed.',
      onRefusal: ({ message }) => refusals.add(message),
    });
    guard.add(addressesIn(playwright));
    guard.leadTo(stack, baseUrl);
    const release = guardProcess(guard);
    await work().finally(() => {
      release();
      // A refusal is the cause of any error from `work`, so it replaces that error.
      if (refusals.size > 0) throw new Error([...refusals].join('\n\n'));
    });
  };
}
