import { EXIT, plainError } from '../../common/index.ts';

/** Prints to standard error, because a reporter may be writing JSON to standard output. */
export function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** Whether UI mode or an editor runs the tests. */
export function isInteractive(): boolean {
  return process.argv.some((argument) => /^(--ui(-.*)?|test-server)$/.test(argument));
}

export function exitAsNotRun(): void {
  process.once('exit', () => {
    process.exitCode = EXIT.couldNotRun;
  });
}

/** Sets the exit code for a fault in the set-up, and returns the error to throw. */
export function couldNotRun(message: string): Error {
  exitAsNotRun();
  // By this prefix the triage tells a fault in the set-up from an error of the user's own code.
  return plainError(`Soundstage: ${message}`);
}
