import { dirname, resolve } from 'node:path';
import { startTerminal } from '../../terminal/index.ts';
import { type StepOf, timeoutOf } from '../format/flow.ts';
import type { Outcome } from './result.ts';
import { MissingVariable, type Values } from './values.ts';

const COLUMNS = 100;
const SHOWN_LINES = 20;

/** The shell gets the flow's variables in its environment, so no value is ever read as code. */
export async function runCommand(step: StepOf<'checkpoint'>, values: Values): Promise<Outcome> {
  const { run = '', scope, exitCode = 0 } = step;
  const contains = step.contains && values.text(step.contains, scope);
  const terminal = await startTerminal('sh', ['-c', run], {
    cwd: resolve(dirname(step.place.file), values.text(step.cwd ?? '.', scope)),
    env: environmentOf(step, values),
    columns: COLUMNS,
  });
  try {
    const exit = await terminal.waitForExit({ timeout: timeoutOf(step) }).catch(() => undefined);
    const output = terminal.scrollback;
    const asciicast = redactRecording(terminal.toAsciicast(), values);
    const problem = !exit
      ? `did not end within ${timeoutOf(step)} ms`
      : exit.code !== exitCode
        ? `exited with code ${exit.code}, where ${exitCode} was expected`
        : contains && !output.includes(contains) && `did not print "${contains}"`;
    if (!problem) return { status: 'passed', asciicast };
    const tail = values
      .redact(output)
      .split('\n')
      .slice(-SHOWN_LINES)
      .map((line) => `  | ${line}`);
    return { status: 'failed', message: `The command ${problem}.${output && `\n${tail.join('\n')}`}`, asciicast };
  } finally {
    await terminal.close();
  }
}

/** A variable that lacks its value matters only to a command that names it. */
function environmentOf(
  { scope, run = '', needs }: StepOf<'checkpoint'>,
  values: Values,
): Record<string, string | undefined> {
  const env = Object.fromEntries((needs?.env ?? []).map((name) => [name, values.variable(name)]));
  for (const [name, parts] of scope) {
    try {
      env[name] = parts.map(values.of).join('');
    } catch (error) {
      if (!(error instanceof MissingVariable) || new RegExp(`\\$\\{?${name}\\b`).test(run)) throw error;
    }
  }
  return env;
}

/** A secret can be split between two writes. Those are joined until it is whole. */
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
