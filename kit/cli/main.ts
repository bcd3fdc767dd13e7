#!/usr/bin/env node
import { CommanderError } from 'commander';
import { messageOf } from '../stack/errors.ts';
import { EXIT } from './exit-codes.ts';
import { createProgram } from './program.ts';
import { Blocked } from './run/blocked.ts';

try {
  await createProgram().parseAsync();
} catch (error) {
  // Commander has printed its own.
  const fix = error instanceof Blocked ? ` ${error.fix}` : '';
  if (!(error instanceof CommanderError)) process.stderr.write(`${messageOf(error)}${fix}\n`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.passed : EXIT.couldNotRun;
}
