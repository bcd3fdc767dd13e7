/** The command's answer. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Progress, which stays out of what a script reads. */
export function say(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function printJson(answer: object): void {
  print(JSON.stringify({ version: 1, ...answer }, null, 2));
}

/** Exits once the answer is written. The process may not end by itself, since a hook can leave a connection open. */
export function exitWith(code: number): void {
  process.stdout.write('', () => process.exit(code));
}
