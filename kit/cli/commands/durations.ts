import type { Command } from 'commander';
import { example } from '../options.ts';
import { print } from '../output.ts';

export function addDurationsCommand(program: Command): void {
  program
    .command('durations')
    .description("record how long a run's tests took, so that shards get equal work")
    .argument('[paths...]', "the folders with the run's durations, or those of all its shards; default: test-results")
    .option('-c, --config <file>', 'the Playwright config, beside which the record lies')
    .addHelpText('after', example('durations'))
    .action(async (paths: string[], options: { config?: string }) => {
      const { refreshDurations } = await import('../../stack/index.ts');
      print(refreshDurations(paths, options));
    });
}
