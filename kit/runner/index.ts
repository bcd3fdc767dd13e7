/* What the command line uses of the runner, which finds, starts and runs any framework's suite. */

export { type AppUrl, displayUrl, parseUrl, refuseRemote, urlFromEnvironment } from './app/url.ts';
export { Interruption } from './interruption.ts';
export { runAndTriage } from './run.ts';
export type { RunOptions } from './settings.ts';
