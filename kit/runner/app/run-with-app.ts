import { debugLog, httpPortOf, isListening, isLocal } from '../../common/index.ts';
import { BlockedError } from '../blocked-error.ts';
import type { SuiteResults } from '../frameworks/adapter.ts';
import { quoteLastLines } from '../project-process.ts';
import type { RunContext } from '../run-context.ts';
import { startApp } from './start-app.ts';
import { findStartCommand } from './start-command.ts';
import { type AppUrl, DEFAULT_URL, displayUrl } from './url.ts';

/** Runs the tests with the app up. An app that was running already is left alone. */
export async function runWithApp(
  url: AppUrl,
  suiteDir: string,
  context: RunContext,
  runTests: (url: AppUrl) => Promise<SuiteResults>,
): Promise<SuiteResults> {
  const isRunning = await isListening(url);
  debugLog('runner', `${isRunning ? 'the app' : 'nothing'} listens on port ${httpPortOf(url)}`);
  if (isRunning) return { ...(await runTests(url)), appAnswered: true };

  const command = await findStartCommand(suiteDir, url);
  if (!command) {
    // The tests may have addresses of their own, and a browser may reach the app through a proxy.
    if (url === DEFAULT_URL || !isLocal(url)) {
      context.print(`Nothing answers at ${displayUrl(url)}, and no command starts it. Running the tests anyway.`);
      return runTests(url);
    }
    throw new BlockedError(
      `Nothing answers at ${displayUrl(url)} (from ${url.source}), and the project has no dev or start script.`,
      'Start the app, or set E2E_START_CMD to the command that does.',
      { kind: 'connection-refused' },
    );
  }

  const app = await startApp(command, url, context);
  try {
    const results = await runTests(url);
    if (app.exit && !(await isListening(url))) {
      const lines = quoteLastLines(app.output);
      for (const line of ['The app ended during the tests.', ...lines]) context.note(line);
    }
    return { ...results, appAnswered: true };
  } finally {
    await app.stop();
  }
}
