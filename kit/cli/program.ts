import { Command } from 'commander';
import { readManifest } from '../common/index.ts';
import { addAgentCommands } from './agent/commands.ts';
import { addStackCommands } from './by-hand/commands.ts';
import { addDoctorCommand } from './doctor/command.ts';
import { addFlowCommands } from './flow/commands.ts';
import { addInitCommand } from './init/command.ts';
import { runCommand } from './run.ts';
import { addServeCommand } from './serve/command.ts';

/** Each command loads its code only when it is called, so that `--help` is quick. */
export function createProgram(): Command {
  const { version, description } = readManifest();
  const program = new Command('soundstage').description(description).version(version);
  program.exitOverride().enablePositionalOptions().showHelpAfterError('Add --help to see how it is used.');

  addInitCommand(program);
  program.addCommand(runCommand().copyInheritedSettings(program));
  addStackCommands(program);
  addDoctorCommand(program);
  addFlowCommands(program);
  addAgentCommands(program);
  addServeCommand(program);
  return program;
}
