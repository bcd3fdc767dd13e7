import type { Command } from 'commander';
import { plural, shortPath } from '../../common/index.ts';
import type { CompileOptions, SmokeOptions, VerifyFlowsOptions } from '../../flow/index.ts';
import { example, jsonOption } from '../options.ts';
import { exitWith, print } from '../output.ts';
import { mappingOption, repeated, withAppOptions, withVariables } from './app-options.ts';

type RunFlags = VerifyFlowsOptions & { json?: boolean; strict?: boolean };

export function addFlowCommands(program: Command): void {
  const flow = program.command('flow').description('run, verify, generate and compile YAML flows');
  flow.addHelpText('after', example('flow run flows/checkout.flow.yml'));

  withRunOptions(flow.command('run'))
    .description('replay flows, and change nothing')
    .option('--out <folder>', 'write a report with pictures there')
    .addHelpText('after', example('flow run flows --url http://localhost:3000'))
    .action((paths, flags) => run('run', paths, flags));

  withRunOptions(flow.command('verify'))
    .description('run flows, repair what has only moved, and prove the result in a clean run')
    .option('--write', 'save the corrections, and learn the fingerprints of the elements')
    .option('--enrich', 'also add the assertions that it proposes')
    .option('--accept <id>', 'as --write, and take this candidate for the old element; may be repeated', repeated)
    .option('--reject <id>', 'never make this correction; may be repeated', repeated)
    .option('--pr', "as --write, and commit, and report on the branch's pull request through gh")
    .option('--out <folder>', 'for the report (default: .soundstage/flows)')
    .addHelpText('after', example('flow verify flows/checkout.flow.yml --write'))
    .action((paths, flags) => run('verify', paths, flags));

  flow
    .command('smoke')
    .description('write a flow that visits every mapped page without parameters')
    .addOption(mappingOption())
    .option('--out <file>', 'default: smoke.flow.yml beside the mapping')
    .option('--workflow <name>', 'the workflow on whose stack it is to run')
    .option('--login <flow>', 'a flow that it includes first')
    .option('--exclude <page>', 'leave out this page; may be repeated', repeated)
    .addHelpText('after', example('flow smoke --login flows/sign-in.yml --exclude login'))
    .action(smoke);

  withVariables(flow.command('compile'))
    .description('write a Playwright spec, or a shell script, that runs without Soundstage')
    .argument('<flows...>', 'files, or folders with *.flow.yml')
    .option('--out <path>', 'a *.ts or *.sh file, a folder, or - to print (default: beside each flow)')
    .addHelpText('after', example('flow compile flows --out tests'))
    .action(compile);
}

function withRunOptions(command: Command): Command {
  return withAppOptions(command)
    .argument('<flows...>', 'files, or folders with *.flow.yml')
    .option('--strict', 'exit with 1 on PARTIAL')
    .option('--no-video', 'leave video and terminal recordings out of the report')
    .addOption(jsonOption());
}

async function run(action: 'run' | 'verify', paths: string[], flags: RunFlags): Promise<void> {
  const { runFlows, verifyFlows } = await import('../../flow/index.ts');
  const { exitCodeOf, flowProgress, printResults } = await import('../print/flow.ts');
  const results = await (action === 'run' ? runFlows : verifyFlows)(paths, { ...flags, ...flowProgress(flags.json) });
  printResults(results, flags.json);
  exitWith(exitCodeOf(results, flags.strict));
}

async function smoke(flags: SmokeOptions): Promise<void> {
  const { writeSmokeFlow } = await import('../../flow/index.ts');
  const { path, pages } = writeSmokeFlow(flags);
  print(`${shortPath(path)} visits ${plural(pages.length, 'page')}: ${pages.join(', ')}.`);
}

async function compile(paths: string[], flags: CompileOptions): Promise<void> {
  const { compileFlows } = await import('../../flow/index.ts');
  for (const { path, text } of compileFlows(paths, flags)) {
    if (flags.out === '-') process.stdout.write(text);
    else print(`Wrote ${shortPath(path)}`);
  }
}
