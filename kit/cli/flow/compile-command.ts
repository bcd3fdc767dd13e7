import type { Command } from 'commander';
import { example } from '../options.ts';
import { withVariables } from './options.ts';

export function addCompileCommand(flow: Command): void {
  withVariables(flow.command('compile'))
    .description('write a Playwright spec, or a shell script, that runs without Soundstage')
    .argument('<flows...>', 'files, or folders with *.flow.yml')
    .option('--out <path>', 'a *.ts or *.sh file, a folder, or - to print (default: beside each flow)')
    .addHelpText('after', example('flow compile flows --out tests'))
    .action(async (paths, options) => (await import('./compile.ts')).compile(paths, options));
}
