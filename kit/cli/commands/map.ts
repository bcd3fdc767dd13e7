import { type Command, InvalidArgumentError } from 'commander';
import { EXIT, plural } from '../../common/index.ts';
import type { CrawlReport, MapOptions, PageReport } from '../../flow/index.ts';
import { example, jsonOption, wholeNumber } from '../options.ts';
import { exitWith, print, printJson, say } from '../output.ts';
import { mappingOption, repeated, withAppOptions } from './app-options.ts';

const LISTED = 20;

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
    .action(map);
}

async function map(flags: MapOptions & { json?: boolean }): Promise<void> {
  const { mapApp } = await import('../../flow/index.ts');
  const report = await mapApp({ ...flags, onProgress: say, onPage: (page) => say(describePage(page)) });
  if (flags.json) printJson({ mapping: flags.mapping, ...report });
  else printReport(report, flags.mapping);
  exitWith(EXIT.passed);
}

function printReport({ pages, skipped, blocked }: CrawlReport, mapping: string): void {
  const notFound = pages.flatMap((page) => page.notFound);
  printList('Not found, and kept. "flow verify" can repair one that a flow uses', notFound);
  printList('Not mapped', skipped);
  printList('Requests that were held back. If the app reads that way, give --allow-post', blocked);
  print(`Mapped ${plural(pages.length, 'page')} in ${mapping}.`);
}

function describePage({ name, path, added, kept, nameless }: PageReport): string {
  const lack = nameless > 0 ? `, ${nameless} left out for want of a lasting locator` : '';
  return `  ${name} (${path}): ${added.length} new, ${kept.length} kept${lack}`;
}

function printList(title: string, lines: string[]): void {
  const more = lines.length > LISTED ? [`… and ${lines.length - LISTED} more`] : [];
  if (lines.length > 0) print([`${title}:`, ...lines.slice(0, LISTED), ...more].join('\n  '));
}

function viewport(text: string): { width: number; height: number } {
  const [, width, height] = /^([1-9]\d{1,3})x([1-9]\d{1,3})$/.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError('Write it like 1280x720.');
  return { width: Number(width), height: Number(height) };
}
