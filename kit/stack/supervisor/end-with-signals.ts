/** Has a process that owns stacks call `end` when it is told to stop, or cannot go on. */
export function endWithSignals(end: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, end);
  // While debugging, standard error is a pipe to the runner, which can end first. No log is left to report that in.
  process.stderr.on('error', () => {});
  process.on('uncaughtException', (error) => {
    console.log(error);
    end();
  });
}
