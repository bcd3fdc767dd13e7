import { describeExit, type Exit, httpPortOf } from '../../common/index.ts';
import type { EnvironmentKind } from '../../triage/index.ts';
import { BlockedError } from '../blocked-error.ts';
import { lastLines } from '../project-process.ts';
import { type AppUrl, displayUrl } from './url.ts';

/** The app's own code failed at its start. This counts as a test failure, not as a problem of the environment. */
export class AppCrashError extends Error {}

const THROWN = /^\s*((?:\w+\.)*\w*(?:Error|Exception)(?: \[\w+\])?: .*|panic: .*|\S+\.go:\d+:\d+: .*)/gm;
/** The triage shows 12 lines of a message, and the headlines take two of them. */
const QUOTED_LINES = 10;
/** A shell exits with these codes if it may not run a program, or cannot find it. */
const CANNOT_RUN_CODES = [126, 127];
const INSTALL_FIX =
  "Install the project's packages and programs, or set E2E_START_CMD to a command that starts the app.";

/** These patterns show that the environment, and not the app's code, made the start fail. */
const ENVIRONMENT_CAUSES: [RegExp, EnvironmentKind, string][] = [
  [/EADDRINUSE|address already in use|port is already in use/i, 'port-taken', 'Stop what holds that port.'],
  [/Cannot connect to the Docker daemon/, 'docker', 'Start Docker.'],
  [/ECONNREFUSED|Connection refused/, 'connection-refused', 'Start the service that the app cannot reach.'],
  [
    /sh: .*: not found$|: command not found$|is not recognized as an|^cannot run |Cannot find (module|package) '(?![./]|\w:)|No module named '\w+'|GOPROXY=off|Network access disabled|npx canceled/m,
    'missing-program',
    INSTALL_FIX,
  ],
];

/** `outcome` is how the command ended, or the number of seconds after which the wait timed out. */
export function startFailureError(command: string, url: AppUrl, output: string, outcome: Exit | number): Error {
  const isSilent = typeof outcome === 'number';
  const problem = isSilent
    ? `The app did not answer at ${displayUrl(url)} within ${outcome} s of "${command}".`
    : `The app ended before it answered at ${displayUrl(url)}: "${command}" ${describeExit(outcome)}.`;
  const thrown = [...output.matchAll(THROWN)];
  // The app survived whatever it printed before its last error.
  const sinceLastError = output.slice(thrown.at(-1)?.index);
  const [, kind, fix] = ENVIRONMENT_CAUSES.find(([sign]) => sign.test(sinceLastError)) ?? [];
  if (fix) return new BlockedError(problem, fix, { kind, output });

  const crash = (...headlines: string[]): AppCrashError =>
    new AppCrashError([...headlines, ...lastLines(output, QUOTED_LINES)].join('\n'));
  // A thrown error counts even without an exit, because a watcher such as nodemon outlives the app.
  if (thrown[0]) return crash(`The app failed at its start: ${thrown[0][1]}`, problem);
  if (!isSilent) {
    const couldNotRun = CANNOT_RUN_CODES.includes(outcome.code);
    return couldNotRun ? new BlockedError(problem, INSTALL_FIX, { kind: 'missing-program', output }) : crash(problem);
  }

  const announced = /https?:\/\/(localhost|127\.0\.0\.1|\[::1\]):\d+/.exec(output)?.[0];
  const hint =
    announced && !announced.endsWith(`:${httpPortOf(url)}`)
      ? `It speaks of ${announced}. If that is the app, set E2E_BASE_URL=${announced}`
      : 'Set E2E_BASE_URL to where it listens, or give it more seconds with E2E_STARTUP_TIMEOUT.';
  return new BlockedError(problem, hint, { kind: 'time-out', output });
}
