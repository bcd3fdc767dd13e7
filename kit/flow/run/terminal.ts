import { startTerminal } from '../../terminal/index.ts';
import { type ShellCommand, type ShellResult, strictArguments } from '../runtime/index.ts';
import type { Values } from './values.ts';

const COLUMNS = 100;

/** Runs a checkpoint's command in a terminal. The result also has the recording, without secrets. */
export async function runInTerminal(
  { line, cwd, env, timeout }: ShellCommand,
  values: Values,
): Promise<ShellResult & { asciicast: string }> {
  const terminal = await startTerminal('bash', strictArguments(line), { cwd, env, columns: COLUMNS });
  try {
    // The wait fails only by its time-out, which the result shows by having no exit code.
    const exit = await terminal.waitForExit({ timeout }).catch(() => undefined);
    // The title would be the whole command line of bash.
    const recording = terminal
      .toAsciicast()
      .replace(/.*/, (head) => JSON.stringify({ ...JSON.parse(head), title: line }));
    const asciicast = redactRecording(recording, values);
    return { code: exit?.code, output: terminal.scrollback, asciicast };
  } finally {
    await terminal.close();
  }
}

/** A secret can be split between two writes. Such writes are joined until the secret is whole. */
function redactRecording(asciicast: string, { redact, secrets }: Values): string {
  if (secrets.length === 0) return asciicast;
  const [header = '', ...lines] = asciicast.trimEnd().split('\n');
  const events = lines.map((line): [number, string, string] => JSON.parse(line));
  const whole = redact(events.map(([, , text]) => text).join(''));
  const kept: string[] = [];
  let [pending, done] = ['', 0];
  for (const [index, [time, kind, text]] of events.entries()) {
    pending += text;
    const clean = redact(pending);
    const isLast = index === events.length - 1;
    if (!isLast && !whole.startsWith(clean, done)) continue;
    kept.push(JSON.stringify([time, kind, isLast ? whole.slice(done) : clean]));
    [pending, done] = ['', done + clean.length];
  }
  return `${[redact(header), ...kept].join('\n')}\n`;
}
