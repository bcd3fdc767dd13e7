import type { Command } from 'commander';
import { example, jsonOption } from '../options.ts';
import { withAppOptions } from './options.ts';

export function addFlowCommands(program: Command): void {
  const flow = program.command('flow').description('run, verify, generate and compile YAML flows');
  flow.addHelpText('after', example('flow run flows/checkout.flow.yml'));

  withRunOptions(flow.command('run'))
    .description('replay flows, and change nothing')
    .option('--out <folder>', 'write a report with pictures there')
    .addHelpText('after', example('flow run flows --url http://localhost:3000'))
    .action(async (paths, options) => exitWith(await (await import('./run.ts')).run(paths, options)));
}

function withRunOptions(command: Command): Command {
  return withAppOptions(command)
    .argument('<flows...>', 'files, or folders with *.flow.yml')
    .option('--strict', 'exit with 1 on PARTIAL')
    .option('--no-video', 'leave video and terminal recordings out of the report')
    .addOption(jsonOption());
}

/** A hook may have left a connection open. */
function exitWith(code: number): void {
  process.stdout.write('', () => process.exit(code));
}
