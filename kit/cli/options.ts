import { Option } from 'commander';

export const configOption = (): Option =>
  new Option('-c, --config <file>', 'the Soundstage config, in place of the nearest soundstage.config.ts');

export const jsonOption = (): Option => new Option('--json', 'answer in JSON');

export const example = (call: string): string => `\nExample:\n  npx soundstage ${call}`;
