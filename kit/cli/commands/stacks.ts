import { once } from 'node:events';
import type { Command } from 'commander';
import { EXIT } from '../../common/index.ts';
import type { ConfigOptions, LogOptions } from '../../stack/index.ts';
import { configOption, example, jsonOption, wholeNumber } from '../options.ts';
import { exitWith, print, printJson, say } from '../output.ts';

export function addStackCommands(program: Command): void {
  program
    .command('up')
    .description("start a workflow's stack, seed it, print its URLs and leave it running for tests and flows")
    .argument('[workflow]', 'its name, if the config has several')
    .addOption(configOption())
    .addOption(jsonOption())
    .addHelpText('after', example('up checkout'))
    .action(up);

  program
    .command('reset')
    .description('put a stack that is up back to its seed')
    .argument('[workflow]', 'its name, if several are up')
    .addOption(configOption())
    .addHelpText('after', example('reset checkout'))
    .action(reset);

  program
    .command('exec')
    .description('run a command in a service of a stack that is up')
    .argument('<service>')
    .argument('<command...>', 'the program and its arguments')
    .option('--workflow <name>', 'the workflow, if several are up')
    .option('-u, --user <name>', "the user in the container, in place of the service's")
    .option('-i, --stdin', 'pass on the standard input')
    .addOption(configOption())
    .passThroughOptions()
    .addHelpText('after', example('exec db psql -U postgres -c "TABLE orders"'))
    .action(exec);

  program
    .command('logs')
    .description('print the logs of a stack that is up')
    .usage('[options] [workflow] [service...]')
    .argument('[names...]', 'the workflow, if several are up, and then the services to show')
    .option('-f, --follow', 'go on printing until the stack is removed')
    .option('-n, --tail <lines>', 'start with this many of the last lines', wholeNumber(999_999_999, 0))
    .addOption(configOption())
    .addHelpText('after', example('logs checkout api --follow'))
    .action(logs);

  program
    .command('down')
    .description('remove the stacks that "up" or E2E_KEEP left running, and what killed runs left behind')
    .argument('[workflow]', "only this one's")
    .addOption(configOption())
    .addHelpText('after', example('down checkout'))
    .action(down);
}

async function up(name: string | undefined, options: ConfigOptions & { json?: boolean }): Promise<void> {
  const { describeUrls, startKeptStack, urlsOf } = await import('../../stack/index.ts');
  const { info, wasUp } = await startKeptStack(name, options, say);
  const { workflow, env, dir } = info;
  if (options.json) printJson({ workflow, urls: urlsOf(info), env, dir });
  else {
    print([`${workflow} is ${wasUp ? 'already up' : 'up, and seeded'}.`, ...describeUrls(info)].join('\n'));
    print('Test runs, flows and agents use this stack. Each restores it to its seed, so what you enter there is lost.');
    print(`Its logs: npx soundstage logs ${workflow}\nTo remove it: npx soundstage down ${workflow}`);
  }
  exitWith(EXIT.passed);
}

async function reset(name: string | undefined, options: ConfigOptions): Promise<void> {
  const { resetKeptStack } = await import('../../stack/index.ts');
  print(`${await resetKeptStack(name, options, say)} is back at its seed.`);
  exitWith(EXIT.passed);
}

async function exec(service: string, words: string[], options: ConfigOptions & { stdin?: boolean }): Promise<void> {
  const { execInKeptStack } = await import('../../stack/index.ts');
  const streams = { input: options.stdin ? process.stdin : undefined, output: process.stdout };
  const command = words[0] === '--' ? words.slice(1) : words;
  const { exitCode, stderr } = await execInKeptStack(service, command, { ...options, ...streams }, say);
  if (stderr) say(stderr.replace(/\n$/, ''));
  exitWith(exitCode);
}

async function logs(names: string[], options: LogOptions): Promise<void> {
  const { readLogs } = await import('../../stack/index.ts');
  const { services, notes, lines } = readLogs(names, options);
  for (const note of notes) say(note);
  // The reader may leave early, as `head` does.
  process.stdout.once('error', () => process.exit());
  const width = Math.max(...services.map((name) => name.length));
  for await (const { service, time, text } of lines) {
    if (!process.stdout.write(`${time} ${service.padEnd(width)} | ${text}\n`)) await once(process.stdout, 'drain');
  }
}

async function down(workflow: string | undefined, options: ConfigOptions): Promise<void> {
  const { removeKeptStacks } = await import('../../stack/index.ts');
  const foundAny = await removeKeptStacks(workflow, options, print);
  if (!foundAny) print('No stack of this project is up.');
}
