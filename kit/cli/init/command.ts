import type { Command } from 'commander';
import { example, jsonOption } from '../options.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description("set up a first workflow for this folder's Compose file, or a small example if it has none")
    .option('--compose <files...>', 'the Compose file, and then its override files')
    .addOption(jsonOption())
    .addHelpText('after', `\nIt overwrites nothing.\n${example('init --compose deploy/compose.yml')}`)
    .action(async (options) => (await import('./init.ts')).init(options));
}
