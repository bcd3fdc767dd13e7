import { type Command, InvalidArgumentError, Option } from 'commander';
import { EXIT, messageOf, readDuration } from '../../common/index.ts';
import type { ServiceOptions } from '../../service/index.ts';
import { example, wholeNumber } from '../options.ts';
import { exitWith, print, say } from '../output.ts';
import { repeated, withBrowserOptions, withModelOptions } from './app-options.ts';

export function addServeCommand(program: Command): void {
  withModelOptions(withBrowserOptions(program.command('serve')))
    .description('serve the agent, test cases and their replays over HTTP, with a web page')
    .option('--port <number>', 'to listen on; 0 takes a free one', wholeNumber(65_535, 0), 8700)
    .option('--host <address>', 'to listen on', '127.0.0.1')
    .option('--data <folder>', 'for the database and screenshots (default: .soundstage/serve)')
    .option('--max-runs <number>', 'browsers at once; 1 where the app is reset', wholeNumber(64), 2)
    .option('--max-pause <seconds>', 'how long a paused run may hold its browser', pauseSeconds, 600)
    .option('--mapping <file>', 'for the agent and all test cases (default: that of the flows)')
    .option('--flows <folder>', "the project's flows, which every tenant may replay (default: flows)")
    .option('--file <path>', 'one that may be uploaded; may be repeated', repeated)
    .addOption(
      new Option('--connect <url>', "a Playwright server's ws:// address, in place of browsers here")
        .env('SOUNDSTAGE_CONNECT')
        .conflicts('headed'),
    )
    .addHelpText('after', '\nTokens come from SOUNDSTAGE_TOKENS=tenant=token,… Without it, one is made and printed.')
    .addHelpText('after', example('serve --url http://localhost:3000'))
    .action(serve);
}

async function serve(flags: ServiceOptions): Promise<void> {
  const { Interruption } = await import('../../runner/index.ts');
  const { withService } = await import('../../service/index.ts');
  const onFault = (error: unknown): void => say((error instanceof Error && error.stack) || messageOf(error));
  await withService({ ...flags, onProgress: say, onFault }, async ({ url, dataDir, maxRuns, whyNoModel }) => {
    const interruption = new Interruption();
    if (whyNoModel) say(`The service can only replay. ${whyNoModel}`);
    say(`Browsers at once: ${maxRuns}. Data: ${dataDir}`);
    print(`Soundstage is at ${url}`);
    await interruption.requested;
    // A second signal ends the process at once, and the reaper removes what is left.
    void interruption.repeated.then(() => process.exit(EXIT.couldNotRun));
  });
  exitWith(EXIT.passed);
}

function pauseSeconds(text: string): number {
  const { milliseconds, advice } = readDuration(text, { unit: 'seconds', longest: 3_600_000 });
  if (advice === undefined) return milliseconds / 1000;
  throw new InvalidArgumentError(advice);
}
