#!/usr/bin/env node
import { CommanderError } from 'commander';
import { messageOf } from '../stack/errors.ts';
import { EXIT } from './exit-codes.ts';
import { createProgram } from './program.ts';

try {
  await createProgram().parseAsync();
} catch (error) {
  // Commander has printed its own.
  if (!(error instanceof CommanderError)) process.stderr.write(`${messageOf(error)}\n`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.passed : EXIT.couldNotRun;
}
