import { basename } from 'node:path';
import type { Exit } from '../../common/index.ts';
import { endsWithin } from '../../common/index.ts';
import type { Invocation } from '../invocation.ts';
import type { ProjectProcess } from '../project-process.ts';
import type { Session } from '../session.ts';
import { answers } from './probes.ts';
import { explainStart } from './start-failure.ts';
import { type AppUrl, portOf, shown } from './url.ts';

const CHECK_MS = 100;

/** Starts the app, and waits until it answers. */
export async function startApp(invocation: Invocation, url: AppUrl, session: Session): Promise<ProjectProcess> {
  const { program, args = [], shell } = invocation;
  const command = shell ? program : [basename(program), ...args].join(' ');
  session.say(`Nothing answers at ${shown(url)}. Starting the app: ${command}`);
  // BROWSER keeps development servers from opening one.
  const env = { PORT: process.env.PORT ?? String(portOf(url)), BROWSER: 'none' };
  const app = session.start({ ...invocation, env: { ...env, ...invocation.env } });

  const outcome = await waitFor(app, url, session);
  if (outcome === 'answers') {
    if (app.exit && !app.tree.hasProcesses()) {
      session.note(`"${command}" has handed the app to another program, so it is still running.`);
    }
    return app;
  }
  const { output } = app;
  await app.stop();
  session.interruption.check();
  throw explainStart({
    command,
    url,
    output: outcome === 'silent' ? output : app.output,
    outcome: outcome === 'silent' ? session.settings.startupSeconds : outcome,
  });
}

async function waitFor(app: ProjectProcess, url: AppUrl, session: Session): Promise<'answers' | 'silent' | Exit> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), session.settings.startupSeconds * 1000);
  void session.interruption.asked.then(() => giveUp.abort());
  try {
    while (!giveUp.signal.aborted) {
      const exitBefore = app.exit;
      if (await answers(url, giveUp.signal)) return 'answers';
      // A command may put the server in the background, and end well.
      if (exitBefore && (exitBefore.code !== 0 || !app.tree.hasProcesses())) return exitBefore;
      await endsWithin(CHECK_MS, session.interruption.asked);
    }
    return 'silent';
  } finally {
    clearTimeout(timer);
  }
}
