import type { EnvironmentKind } from '../../../triage/findings.ts';
import { Blocked } from '../blocked.ts';
import { lastLines } from '../last-lines.ts';
import type { Exit } from '../processes/child.ts';
import { type AppUrl, portOf, shown } from './url.ts';

/** The app's own code threw at its start. That is a failure to decide on, and not the environment's. */
export class AppCrash extends Error {}

export interface FailedStart {
  command: string;
  url: AppUrl;
  output: string;
  /** How it ended, or for how many seconds it gave no answer. */
  outcome: Exit | number;
}

const THROWN = /^\s*((?:\w+\.)*\w*(?:Error|Exception)(?: \[\w+\])?: .*|panic: .*|\S+\.go:\d+:\d+: .*)/m;

/** What an app can die of through no fault of its code. */
const LACKS: [RegExp, EnvironmentKind, string][] = [
  [/EADDRINUSE|address already in use|port is already in use/i, 'port-taken', 'Stop what holds that port.'],
  [/Cannot connect to the Docker daemon/, 'docker', 'Start Docker.'],
  [/ECONNREFUSED|Connection refused/, 'connection-refused', 'Start the service that the app cannot reach.'],
  [
    /: (command )?not found$|is not recognized as an|^Cannot run |Cannot find (module|package) '(?![./]|\w:)|No module named '\w+'|GOPROXY=off|Network access disabled|npx canceled/m,
    'missing-program',
    "Install the project's packages and programs, or set E2E_START_CMD to a command that starts the app.",
  ],
];

export function explainStart({ command, url, output, outcome }: FailedStart): Error {
  const problem =
    typeof outcome === 'number'
      ? `The app did not answer at ${shown(url)} within ${outcome} s of "${command}".`
      : `The app ended before it answered at ${shown(url)}: "${command}" ${describeExit(outcome)}.`;
  const [, kind, fix] = LACKS.find(([sign]) => sign.test(output)) ?? [];
  if (fix) return new Blocked(problem, fix, { kind, output });

  const announced = /https?:\/\/(localhost|127\.0\.0\.1|\[::1\]):\d+/.exec(output)?.[0];
  if (typeof outcome === 'number' && announced && !announced.endsWith(`:${portOf(url)}`)) {
    const hint = `It speaks of ${announced}. If that is the app, set E2E_BASE_URL=${announced}`;
    return new Blocked(problem, hint, { kind: 'time-out', output });
  }
  // Also without an exit, since a watcher such as nodemon outlives the app that it runs.
  const thrown = THROWN.exec(output)?.[1];
  if (thrown) return new AppCrash([`The app failed at its start: ${thrown}`, problem, ...lastLines(output)].join('\n'));

  if (typeof outcome !== 'number') {
    return new Blocked(problem, 'Run that command by hand to see why, or set E2E_START_CMD to another.', { output });
  }
  const hint = 'Set E2E_BASE_URL to where it listens, or give it more seconds with E2E_STARTUP_TIMEOUT.';
  return new Blocked(problem, hint, { kind: 'time-out', output });
}

function describeExit({ exitCode, signal }: Exit): string {
  if (signal) return `was ended by ${signal}`;
  return exitCode === undefined ? 'could not be run' : `exited with code ${exitCode}`;
}
