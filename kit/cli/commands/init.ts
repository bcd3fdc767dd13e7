import type { Command } from 'commander';
import { example, jsonOption } from '../options.ts';
import { print, printJson } from '../output.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description("set up a first workflow for this folder's Compose file, or a small example if it has none")
    .option('--compose <files...>', 'the Compose file, and then its override files')
    .addOption(jsonOption())
    .addHelpText('after', `\nIt overwrites nothing.\n${example('init --compose deploy/compose.yml')}`)
    .action(async ({ compose, json }) => {
      const { initProject } = await import('../../stack/index.ts');
      const result = await initProject(compose);
      const written = result.written.map((path) => `Wrote ${path}`).join('\n');
      if (json) printJson(result);
      else print([written, ...result.notes, `Next: ${result.next}`].filter(Boolean).join('\n\n'));
    });
}
