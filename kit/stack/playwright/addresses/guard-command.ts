import { chromium, type PlaywrightTestConfig } from '@playwright/test';
import { ignoreError } from '../../../common/index.ts';
import { withHostOf } from '../../config.ts';
import { configIn, loadConfig } from '../../config-file.ts';
import type { SelectedWorkflow } from '../../life-cycle/hooks.ts';
import type { StackClient } from '../../stack-client.ts';
import { followContexts } from '../internals.ts';
import { signInOf } from '../project-sign-in.ts';
import { useSetupFiles } from '../setup-files.ts';
import { watchBrowserRequests, watchNodeRequests } from '../watch-requests.ts';
import { addressesIn } from './config-addresses.ts';
import { AddressGuard } from './guard.ts';
import { guardProcess } from './guard-process.ts';

/** Runs `work` under the guard, and throws afterwards if a request was refused. */
export type Guarded = (stack: StackClient, work: (throwIfRefused: () => void) => Promise<void>) => Promise<void>;

export interface CommandSetUp {
  /** The workflow, with the host name and the sign-in that the Playwright config gives it. */
  selected: SelectedWorkflow;
  /** The path of the project's `storageState`. */
  state: string | undefined;
  guarded: Guarded;
  /** The Playwright config, which is empty if the project has none. */
  playwright: { config: PlaywrightTestConfig; file: string | undefined };
}

/**
 * Makes the addresses of the project's Playwright config lead to the stack in hooks and flows, as they do in a test.
 * With `project`, the command signs in as that project does.
 */
export async function setUpCommand(given: SelectedWorkflow, root: string, project?: string): Promise<CommandSetUp> {
  const path = configIn(root, 'playwright');
  const playwright = path ? await loadConfig(path, (loaded: PlaywrightTestConfig) => loaded) : {};
  const config = withHostOf(given.config, playwright);
  const { state, ...signIn } = project === undefined ? { state: undefined } : signInOf(project, playwright, path);
  const own = playwright.projects?.find(({ name }) => name === (project ?? given.workflow.name));
  const { baseURL: baseUrl, ignoreHTTPSErrors } = { ...playwright.use, ...own?.use };

  const guarded: Guarded = async (stack, work) => {
    const refusals = new Set<string>();
    const guard = new AddressGuard({
      config,
      withoutStack: 'The stack has been removed.',
      onRefusal: ({ message }) => refusals.add(message),
    });
    guard.contextDefaults = ignoreHTTPSErrors ? { ignoreHTTPSErrors } : {};
    guard.add(addressesIn(playwright));
    guard.leadTo(stack, baseUrl);
    const releases = [
      guardProcess(guard),
      watchNodeRequests(stack.pending, guard),
      followContexts(chromium, {
        runAfterCreateBrowserContext: (context) => watchBrowserRequests(context, stack.pending, guard),
        runBeforeCloseBrowserContext: () => stack.settle().catch(ignoreError('waiting for requests')),
      }),
      ...(project !== undefined ? [useSetupFiles(stack)] : []),
    ];
    function throwIfRefused(): void {
      if (refusals.size > 0) throw new Error([...refusals].join('\n\n'));
    }
    await work(throwIfRefused).finally(() => {
      for (const release of releases) release();
      // A refusal is the cause of any error from `work`, so it replaces that error.
      throwIfRefused();
    });
  };
  return { selected: { ...given, config, ...signIn }, state, guarded, playwright: { config: playwright, file: path } };
}
