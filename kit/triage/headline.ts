/** The first line, without the name of a plain error. */
export function headlineOf(message: string): string {
  return withoutErrorName(message.split('\n', 1)[0] ?? '');
}

/** Playwright's messages start with the call that failed, whether it threw an Error or a TimeoutError. */
export function withoutErrorName(message: string): string {
  return message.replace(/^(?:Error: |TimeoutError: (?=\w+\.\w+: ))+/, '');
}
