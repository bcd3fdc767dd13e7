import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { runCommand } from './run/command.ts';

/** Each command loads its code only when it is called, so that `--help` is quick. */
export function createProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const program = new Command('soundstage').description(description).version(version);
  program.exitOverride().enablePositionalOptions().showHelpAfterError('Add --help to see how it is used.');
  program.addCommand(runCommand().copyInheritedSettings(program));

  return program;
}
