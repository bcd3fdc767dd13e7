#!/usr/bin/env node
import { CommanderError } from 'commander';
import { EXIT, messageOf } from '../common/index.ts';
import { createProgram } from './program.ts';

try {
  await createProgram().parseAsync();
} catch (error) {
  // Commander has printed its own.
  const fix = error instanceof Error && 'fix' in error ? ` ${error.fix}` : '';
  if (!(error instanceof CommanderError)) process.stderr.write(`${messageOf(error)}${fix}\n`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.passed : EXIT.couldNotRun;
}
