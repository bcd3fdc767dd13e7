import { type Command, InvalidArgumentError } from 'commander';
import { configOption, example, jsonOption } from '../options.ts';

export function addStackCommands(program: Command): void {
  program
    .command('up')
    .description("start a workflow's stack, seed it, print its URLs and leave it running")
    .argument('[workflow]', 'its name, if the config has several')
    .addOption(configOption())
    .addOption(jsonOption())
    .addHelpText('after', example('up checkout'))
    .action(async (workflow, options) => {
      await (await import('./up.ts')).up(workflow, options);
      // A hook may have left a connection open.
      process.stdout.write('', () => process.exit());
    });

  program
    .command('logs')
    .description('print the logs of a stack that is up')
    .usage('[options] [workflow] [service...]')
    .argument('[names...]', 'the workflow, if several are up, and then the services to show')
    .option('-f, --follow', 'go on printing until the stack is removed')
    .option('-n, --tail <lines>', 'start with this many of the last lines', wholeNumber)
    .addOption(configOption())
    .addHelpText('after', example('logs checkout api --follow'))
    .action(async (names, options) => (await import('./logs.ts')).logs(names, options));

  program
    .command('down')
    .description('remove the stacks that "up" or E2E_KEEP left running, and what killed runs left behind')
    .argument('[workflow]', "only this one's")
    .addOption(configOption())
    .addHelpText('after', example('down checkout'))
    .action(async (workflow, options) => (await import('./down.ts')).down(workflow, options));
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}
