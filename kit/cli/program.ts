import { Command } from 'commander';
import { readManifest } from '../common/index.ts';
import { addAgentCommands } from './agent/commands.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addInitCommand } from './commands/init.ts';
import { addRunCommand } from './commands/run.ts';
import { addStackCommands } from './commands/stacks.ts';
import { addFlowCommands } from './flow/commands.ts';
import { addServeCommand } from './serve/command.ts';

/** Each command loads its code only when it is called, so that `--help` is quick. */
export function createProgram(): Command {
  const { version, description } = readManifest();
  const program = new Command('soundstage').description(description).version(version);
  program.exitOverride().enablePositionalOptions().showHelpAfterError('Add --help to see how it is used.');

  addInitCommand(program);
  addRunCommand(program);
  addStackCommands(program);
  addDoctorCommand(program);
  addFlowCommands(program);
  addAgentCommands(program);
  addServeCommand(program);
  return program;
}
