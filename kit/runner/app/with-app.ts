import { Blocked } from '../blocked.ts';
import type { Outcome } from '../frameworks/adapter.ts';
import { lastLines } from '../last-lines.ts';
import type { Session } from '../session.ts';
import { isListening } from './probes.ts';
import { startApp } from './start-app.ts';
import { findStartCommand } from './start-command.ts';
import { type AppUrl, DEFAULT_URL, isLocal, shown } from './url.ts';

interface App {
  url: AppUrl;
  root: string;
  /** Those where its start command may be, the likeliest first. */
  folders: string[];
}

/** Runs the tests with the app up. An app that was running already is left alone. */
export async function withApp(
  { url, root, folders }: App,
  session: Session,
  runTests: (url: AppUrl) => Promise<Outcome>,
): Promise<Outcome> {
  if (await isListening(url)) return { ...(await runTests(url)), appAnswered: true };

  const command = await findStartCommand(root, isLocal(url) ? folders : [], url);
  if (!command) {
    // Tests may bring their own addresses, and a browser may reach through a proxy what we cannot.
    if (url === DEFAULT_URL || !isLocal(url)) {
      session.say(`Nothing answers at ${shown(url)}, and no command starts it. Running the tests anyway.`);
      return runTests(url);
    }
    throw new Blocked(
      `Nothing answers at ${shown(url)} (from ${url.source}), and the project has no dev or start script.`,
      'Start the app, or set E2E_START_CMD to the command that does.',
      { kind: 'connection-refused' },
    );
  }

  const app = await startApp(command, url, session);
  try {
    const outcome = await runTests(url);
    if (app.exit && !(await isListening(url))) {
      const lines = lastLines(app.output).map((line) => `│ ${line}`);
      for (const line of ['The app ended during the tests.', ...lines]) session.note(line);
    }
    return { ...outcome, appAnswered: true };
  } finally {
    await app.stop();
  }
}
