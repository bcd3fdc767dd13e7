import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '../common/index.ts';
import { blocked, renderMarkdown, type Triage } from '../triage/index.ts';
import { Blocked } from './blocked.ts';
import { lastLines } from './last-lines.ts';
import type { Echo } from './project-process.ts';
import { runSuite } from './run-suite.ts';
import { Session } from './session.ts';
import type { RunOptions } from './settings.ts';
import { readSettings } from './settings.ts';

/** Runs the suite in the working folder, with `args` for its framework. Whatever goes wrong, it returns a triage. */
export async function runAndTriage(args: string[], options: RunOptions, echo: Echo): Promise<Triage> {
  const result = await triageRun(args, options, echo).catch(asBlocked);
  if (options.markdown) writeMarkdown(options.markdown, result);
  return result;
}

async function triageRun(args: string[], options: RunOptions, echo: Echo): Promise<Triage> {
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
