import { type Command, InvalidArgumentError, Option } from 'commander';
import { readDuration } from '../../common/index.ts';
import { withBrowserOptions, withModelOptions } from '../agent/options.ts';
import { exitWith } from '../flow/options.ts';
import { example, wholeNumber } from '../options.ts';

export function addServeCommand(program: Command): void {
  withModelOptions(withBrowserOptions(program.command('serve')))
    .description('serve the agent, test cases and their replays over HTTP, with a web page')
    .option('--port <number>', 'to listen on; 0 takes a free one', port, 8700)
    .option('--host <address>', 'to listen on', '127.0.0.1')
    .option('--data <folder>', 'for the database and screenshots (default: .soundstage/serve)')
    .option('--max-runs <number>', 'browsers at once; 1 where the app is reset', wholeNumber(64), 2)
    .option('--max-pause <seconds>', 'how long a paused run may hold its browser', pauseSeconds, 600)
    .option('--mapping <file>', 'the mapping that the agent and all test cases use')
    .addOption(
      new Option('--connect <url>', "a Playwright server's ws:// address, in place of browsers here")
        .env('SOUNDSTAGE_CONNECT')
        .conflicts('headed'),
    )
    .addHelpText('after', '\nTokens come from SOUNDSTAGE_TOKENS=tenant=token,… Without it, one is made and printed.')
    .addHelpText('after', example('serve --url http://localhost:3000'))
    .action(async (options) => {
      await (await import('./serve.ts')).serve(options);
      exitWith(0);
    });
}

function pauseSeconds(text: string): number {
  const { milliseconds, advice } = readDuration(text, { unit: 'seconds', longest: 3_600_000 });
  if (advice === undefined) return milliseconds / 1000;
  throw new InvalidArgumentError(advice);
}

function port(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}
