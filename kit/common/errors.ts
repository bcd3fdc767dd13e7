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
