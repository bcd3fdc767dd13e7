import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ConfigOptions } from '../../stack/index.ts';
import { configOption } from '../options.ts';

/** Where the app is, and how to get into it. */
export interface AppOptions extends ConfigOptions {
  url?: string;
  workflow?: string;
  allowRemote?: boolean;
  reset?: string;
  state?: string;
  login?: string;
  var?: Record<string, string>;
  headed?: boolean;
}

export function withAppOptions(command: Command): Command {
  return withVariables(command)
    .option('--url <url>', 'an app that is running, in place of a stack')
    .option('--workflow <name>', 'the workflow whose stack to start')
    .option('--allow-remote', 'let the URL be one that is not on this machine')
    .option('--reset <command>', 'with --url: a shell command that brings the app back to its seed')
    .option('--state <file>', "sign in with a file of Playwright's storageState")
    .option('--login <flow>', 'sign in by running this flow first')
    .option('--headed', 'show the browser')
    .addOption(configOption());
}

export function withVariables(command: Command): Command {
  return command.option('--var <name=value>', "set one of a flow's variables; may be repeated", variable);
}

function variable(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as name=value.');
  return { ...earlier, [name]: value };
}

export const mappingOption = (): Option => new Option('--mapping <file>', 'the mapping').default('flows/mapping.yml');

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** A hook may have left a connection open. */
export function exitWith(code: number): void {
  process.stdout.write('', () => process.exit(code));
}
