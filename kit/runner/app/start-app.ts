import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { basename } from 'node:path';
import { debugLog, describeExit, type Exit, endsWithin, hostsOf, httpPortOf } from '../../common/index.ts';
import type { Invocation, ProjectProcess } from '../project-process.ts';
import type { RunContext } from '../run-context.ts';
import { startFailureError } from './start-failure.ts';
import { type AppUrl, displayUrl } from './url.ts';

const POLL_MS = 100;
/** A proxy answers with these codes while the app behind it is still starting. */
const STILL_STARTING = [502, 503, 504];

/** Starts the app, and waits until it answers. */
export async function startApp(invocation: Invocation, url: AppUrl, context: RunContext): Promise<ProjectProcess> {
  const { program, args = [], shell } = invocation;
  const command = shell ? program : [basename(program), ...args].join(' ');
  context.print(`Nothing answers at ${displayUrl(url)}. Starting the app: ${command}`);
  // BROWSER=none keeps development servers from opening a browser.
  const env = { PORT: process.env.PORT ?? String(httpPortOf(url)), BROWSER: 'none' };
  const app = context.start({ ...invocation, env: { ...env, ...invocation.env } });

  debugLog('runner', `waiting up to ${context.settings.startupSeconds} s for the app on port ${httpPortOf(url)}`);
  const outcome = await waitFor(app, url, context);
  debugLog('runner', `the app ${typeof outcome === 'object' ? describeExit(outcome) : outcome}`);
  if (outcome === 'answered') {
    if (app.exit && !app.tree.hasProcesses()) {
      context.note(`"${command}" has handed the app to another program, so it is still running.`);
    }
    return app;
  }
  const { output } = app;
  await app.stop();
  context.interruption.throwIfRequested();
  if (outcome === 'timed out') throw startFailureError(command, url, output, context.settings.startupSeconds);
  throw startFailureError(command, url, app.output, outcome);
}

type StartResult = 'answered' | 'timed out' | Exit;

async function waitFor(app: ProjectProcess, url: AppUrl, context: RunContext): Promise<StartResult> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), context.settings.startupSeconds * 1000);
  void context.interruption.requested.then(() => giveUp.abort());
  try {
    while (!giveUp.signal.aborted) {
      const exitBefore = app.exit;
      if (await answers(url, giveUp.signal)) return 'answered';
      // A command may start the server in the background and then exit with 0.
      if (exitBefore && (exitBefore.code !== 0 || !app.tree.hasProcesses())) return exitBefore;
      await endsWithin(POLL_MS, context.interruption.requested);
    }
    return 'timed out';
  } finally {
    clearTimeout(timer);
  }
}

/** Whether the app answers. A redirect, an error page and a bad certificate all count. A connection error means no. */
async function answers(url: AppUrl, signal: AbortSignal): Promise<boolean> {
  const { protocol, host, pathname } = new URL(url.href);
  const request = protocol === 'https:' ? secureRequest : plainRequest;
  const tryHost = (hostname: string): Promise<boolean> =>
    new Promise((resolve) => {
      const target = { hostname, port: httpPortOf(url), path: pathname, headers: { host } };
      request({ ...target, signal, agent: false, rejectUnauthorized: false }, (response) => {
        response.destroy();
        resolve(!STILL_STARTING.includes(response.statusCode ?? 0));
      })
        .on('error', () => resolve(false))
        .end();
    });
  return (await Promise.all(hostsOf(url).map(tryHost))).includes(true);
}
