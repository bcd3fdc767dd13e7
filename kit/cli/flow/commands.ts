import type { Command } from 'commander';
import { example, jsonOption } from '../options.ts';
import { addCompileCommand } from './compile-command.ts';
import { addMapCommand } from './map-command.ts';
import { exitWith, mappingOption, repeated, withAppOptions } from './options.ts';

export function addFlowCommands(program: Command): void {
  addMapCommand(program);
  const flow = program.command('flow').description('run, verify, generate and compile YAML flows');
  flow.addHelpText('after', example('flow run flows/checkout.flow.yml'));

  withRunOptions(flow.command('run'))
    .description('replay flows, and change nothing')
    .option('--out <folder>', 'write a report with pictures there')
    .addHelpText('after', example('flow run flows --url http://localhost:3000'))
    .action(async (paths, options) => exitWith(await (await import('./run.ts')).run(paths, options)));

  withRunOptions(flow.command('verify'))
    .description('run flows, repair what has only moved, and prove the result in a clean run')
    .option('--write', 'save the corrections, and learn the fingerprints of the elements')
    .option('--enrich', 'also add the assertions that it proposes')
    .option('--reject <id>', 'never make this correction; may be repeated', repeated)
    .option('--pr', "as --write, and commit, and report on the branch's pull request through gh")
    .option('--out <folder>', 'for the report (default: .soundstage/flows)')
    .addHelpText('after', example('flow verify flows/checkout.flow.yml --write'))
    .action(async (paths, options) => exitWith(await (await import('./verify.ts')).verify(paths, options)));

  flow
    .command('smoke')
    .description('write a flow that visits every mapped page without parameters')
    .addOption(mappingOption())
    .option('--out <file>', 'default: smoke.flow.yml beside the mapping')
    .option('--workflow <name>', 'the workflow on whose stack it is to run')
    .option('--login <flow>', 'a flow that it includes first')
    .option('--exclude <page>', 'leave out this page; may be repeated', repeated)
    .addHelpText('after', example('flow smoke --login flows/sign-in.yml --exclude login'))
    .action(async (options) => (await import('./smoke.ts')).smoke(options));

  addCompileCommand(flow);
}

function withRunOptions(command: Command): Command {
  return withAppOptions(command)
    .argument('<flows...>', 'files, or folders with *.flow.yml')
    .option('--strict', 'exit with 1 on PARTIAL')
    .option('--no-video', 'leave video and terminal recordings out of the report')
    .addOption(jsonOption());
}
