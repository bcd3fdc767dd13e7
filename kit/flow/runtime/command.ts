import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { endsWithin, ignoreError, inheritedEnvironment, type Redact } from '../../common/index.ts';
import type { Reply } from './kept-values.ts';
import { unmetNeed } from './needs.ts';
import { strictArguments } from './strict-shell.ts';

const KEPT_CHARACTERS = 1_000_000;
const SHOWN_LINES = 20;

export interface ShellCommand {
  line: string;
  cwd: string;
  /** The variables that the command gets besides those that it inherits. */
  env: Record<string, string | undefined>;
  timeout: number;
}

export interface ShellResult {
  /** The exit code, or undefined if the command did not end in time. */
  code: number | undefined;
  output: string;
}

/** Runs a line with `strictArguments`, and then ends every process that it has started. */
export type Shell = (command: ShellCommand) => Promise<ShellResult>;

interface CommandOptions {
  cwd: string;
  env?: ShellCommand['env'];
  exitCode?: number;
  contains?: string;
  timeout: number;
  redact?: Redact;
  shell?: Shell;
}

/** Runs a command, and checks its exit code and output. It gets values in its environment, so none is read as code. */
export async function expectCommand(
  line: string,
  { cwd, env = {}, exitCode = 0, contains = '', timeout, redact = String, shell = runInPipe }: CommandOptions,
): Promise<Reply> {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`There is no folder ${cwd}.`);
  if (unmetNeed({ programs: ['bash'] })) throw new Error('A command needs bash, which is not installed.');
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined));
  const { code, output } = await shell({ line, cwd, env: given, timeout });
  const problem =
    (code === undefined && `did not end within ${timeout} ms`) ||
    (code !== exitCode && `exited with code ${code}, where ${exitCode} was expected`) ||
    (!output.includes(contains) && `did not print "${contains}"`);
  if (!problem) return { text: output };
  const shown = redact(output).trimEnd();
  const lastLines = shown ? shown.split('\n').slice(-SHOWN_LINES) : [];
  throw new Error([`The command ${redact(problem)}.`, ...lastLines].join('\n  | '));
}

async function runInPipe({ line, cwd, env, timeout }: ShellCommand): Promise<ShellResult> {
  // The outer shell turns a signal into an exit code, and leads a process group that is ended as a whole.
  const child = spawn('sh', ['-c', '(exec "$0" "$@" 2>&1); exit', 'bash', ...strictArguments(line)], {
    cwd,
    env: { ...inheritedEnvironment(), ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  });
  const killGroup = (): void => {
    try {
      process.kill(-Number(child.pid), 'SIGKILL');
    } catch (error) {
      // The group is empty unless the command has left something running.
      ignoreError("ending a command's processes")(error);
    }
  };
  let printed = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    printed = (printed + text).slice(-KEPT_CHARACTERS);
  });
  child.on('exit', killGroup);
  if (!(await endsWithin(timeout, once(child, 'close')))) killGroup();
  return { code: child.exitCode ?? undefined, output: stripVTControlCharacters(printed).replaceAll('\r\n', '\n') };
}
