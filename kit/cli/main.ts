#!/usr/bin/env node
import { CommanderError } from 'commander';
import { EXIT, FixableError, messageOf } from '../common/index.ts';
import { createProgram } from './program.ts';

try {
  await createProgram().parseAsync();
} catch (error) {
  const fix = error instanceof FixableError ? ` ${error.fix}` : '';
  // Commander has already printed its own errors.
  if (!(error instanceof CommanderError)) process.stderr.write(`${messageOf(error)}${fix}\n`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.passed : EXIT.couldNotRun;
}
