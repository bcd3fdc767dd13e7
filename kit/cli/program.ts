import { Command } from 'commander';
import { readManifest } from '../common/index.ts';
import { addAgentCommands } from './commands/agent.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addDurationsCommand } from './commands/durations.ts';
import { addFlowCommands } from './commands/flow.ts';
import { addInitCommand } from './commands/init.ts';
import { addMapCommand } from './commands/map.ts';
import { addRunCommand } from './commands/run.ts';
import { addServeCommand } from './commands/serve.ts';
import { addStackCommands } from './commands/stacks.ts';

/** Each command loads its code only when it is called, so that `--help` is quick. */
export function createProgram(): Command {
  const { version, description } = readManifest();
  const program = new Command('soundstage').description(description).version(version);
  program.exitOverride().enablePositionalOptions().showHelpAfterError('Add --help to see how it is used.');

  addInitCommand(program);
  addRunCommand(program);
  addStackCommands(program);
  addDurationsCommand(program);
  addDoctorCommand(program);
  addMapCommand(program);
  addFlowCommands(program);
  addAgentCommands(program);
  addServeCommand(program);
  return program;
}
