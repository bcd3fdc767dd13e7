/** An error about the user's stack or machine: its message says it all, and a stack trace would bury it. */
export function plainError(message: string): Error {
  const error = new Error(message);
  // Not even the message: Playwright would take a service's own stack trace in it for ours.
  error.stack = '';
  return error;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
