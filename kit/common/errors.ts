/** Makes an error about the user's stack or machine. It has no stack trace, which would bury its message. */
export function plainError(message: string): Error {
  const error = new Error(message);
  // The message is left out too, because Playwright would take a service's stack trace in it for this error's.
  error.stack = '';
  return error;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** An error that the user can fix. The message names the problem, and `fix` the next step. */
export class FixableError extends Error {
  readonly fix: string;

  constructor(problem: string, fix: string) {
    super(problem);
    this.fix = fix;
  }
}
