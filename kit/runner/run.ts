import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '../common/index.ts';
import {
  appendJobSummary,
  blocked,
  exitCodeOf,
  renderJson,
  renderMarkdown,
  renderTerminal,
  type Triage,
} from '../triage/index.ts';
import { Blocked } from './blocked.ts';
import { lastLines } from './last-lines.ts';
import { runSuite } from './run-suite.ts';
import { Session } from './session.ts';
import type { RunOptions } from './settings.ts';
import { readSettings } from './settings.ts';

/** Runs the suite in the current folder, reports in every case, and returns the exit code. */
export async function run(args: string[], options: RunOptions): Promise<number> {
  // A reader that leaves early, such as `head`, must not keep the app from being stopped.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  const result = await triageRun(args, options).catch(asBlocked);

  if (options.markdown) writeMarkdown(options.markdown, result);
  appendJobSummary(result);
  process.stdout.write(options.json ? renderJson(result) : `\n${renderTerminal(result)}`);
  return exitCodeOf(result.verdict, options.strict);
}

async function triageRun(args: string[], options: RunOptions): Promise<Triage> {
  const echo = { stdout: options.json ? process.stderr : process.stdout, stderr: process.stderr };
  const session = new Session(readSettings(process.env), echo);
  try {
    const result = await runSuite(process.cwd(), args, options, session).catch(asBlocked);
    return { ...result, notes: [...session.notes, ...result.notes] };
  } finally {
    session.close();
  }
}

function asBlocked(error: unknown): Triage {
  if (!(error instanceof Blocked)) return blocked(messageOf(error), 'Correct what this names, and run it again.');
  const lines = lastLines(error.output).map((line) => `│ ${line}`);
  return { ...blocked(error.message, error.fix, error.kind), notes: lines.length > 0 ? ['It printed:', ...lines] : [] };
}

/** A failure is only noted: the verdict stands. */
function writeMarkdown(path: string, result: Triage): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, renderMarkdown(result));
  } catch (error) {
    result.notes.push(`Cannot write the Markdown report: ${messageOf(error)}. Give --markdown another path.`);
  }
}
