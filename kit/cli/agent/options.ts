import { type Command, InvalidArgumentError, Option } from 'commander';
import { type AppOptions, repeated, withAppOptions } from '../flow/options.ts';

/** Where the browser may go, and what it may be given. */
export interface BrowserFlags extends AppOptions {
  allowOrigin?: string[];
  secret?: string[];
}

export function withBrowserOptions(command: Command): Command {
  return withAppOptions(command)
    .option(
      '--secret <NAME>',
      'a variable of the environment that may be typed, and is never shown; may be repeated',
      secret,
    )
    .option('--allow-origin <url>', "one that the browser may reach besides the app's; may be repeated", origin);
}

export function withModelOptions(command: Command): Command {
  const option = (flags: string, description: string, variable: string): Option =>
    new Option(flags, description).env(`SOUNDSTAGE_${variable}`);
  return command
    .addOption(option('--model <provider[:name]>', 'claude, gemini or openai (default: the first with a key)', 'MODEL'))
    .addOption(option('--model-url <url>', "the API's address, such as http://localhost:11434/v1", 'MODEL_URL'))
    .addOption(option('--price <input/output>', 'for a million tokens, such as 3/15', 'PRICE'))
    .addOption(option('--budget <amount>', 'stop a run once it has cost this much', 'BUDGET'))
    .option('--no-vision', 'send the model only the text of a screenshot');
}

function secret(name: string, earlier?: string[]): string[] {
  if (!/^[A-Za-z_]\w*$/.test(name)) throw new InvalidArgumentError("Give the variable's name, and not its value.");
  return repeated(name, earlier);
}

function origin(text: string, earlier?: string[]): string[] {
  // A proxy's list of exceptions would read a comma or a star as more than one host.
  if (!URL.canParse(text) || !/^https?:\/\/[\w.:[\]-]+$/.test(new URL(text).origin))
    throw new InvalidArgumentError('Write it like https://login.example.com.');
  return repeated(new URL(text).origin, earlier);
}
