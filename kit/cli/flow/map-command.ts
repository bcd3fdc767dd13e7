import { type Command, InvalidArgumentError } from 'commander';
import { example, jsonOption, wholeNumber } from '../options.ts';
import { exitWith, mappingOption, repeated, withAppOptions } from './options.ts';

export function addMapCommand(program: Command): void {
  withAppOptions(program.command('map'))
    .description('crawl an app, and write its pages and elements to a mapping for flows')
    .addOption(mappingOption())
    .option('--page <name or path>', 'renew or add only this page')
    .option('--max-pages <number>', 'stop after this many', wholeNumber(999), 50)
    .option('--allow-post <path>', 'let pages POST there, as to /graphql; may be repeated', repeated)
    .option('--viewport <size>', "such as 412x839 (default: the mapping's, else 1280x720)", viewport)
    .addOption(jsonOption())
    .addHelpText('after', example('map --url http://localhost:3000 --login flows/sign-in.yml'))
    .action(async (options) => {
      await (await import('./map.ts')).map(options);
      exitWith(0);
    });
}

function viewport(text: string): { width: number; height: number } {
  const [, width, height] = /^([1-9]\d{1,3})x([1-9]\d{1,3})$/.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError('Write it like 1280x720.');
  return { width: Number(width), height: Number(height) };
}
