import { InvalidArgumentError, Option } from 'commander';

export const configOption = (): Option =>
  new Option('-c, --config <file>', 'the Soundstage config, in place of the nearest soundstage.config.ts');

export const jsonOption = (): Option => new Option('--json', 'answer in JSON');

export const example = (call: string): string => `\nExample:\n  npx soundstage ${call}`;

export function wholeNumber(most: number, least = 1): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most)
      throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
    return Number(text);
  };
}
