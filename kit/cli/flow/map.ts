import { resolve } from 'node:path';
import { plural } from '../../common/index.ts';
import { type CrawlReport, crawl, MappingDraft, type PageReport, saveFiles } from '../../flow/index.ts';
import { print, printJson, say } from '../output.ts';
import { withAppUnderTest } from './app.ts';
import { flowBrowserFor, readInputs } from './inputs.ts';
import type { AppOptions } from './options.ts';

const LISTED = 20;

export interface MapOptions extends AppOptions {
  mapping: string;
  page?: string;
  maxPages: number;
  allowPost?: string[];
  viewport?: { width: number; height: number };
  json?: boolean;
}

export async function map(options: MapOptions): Promise<void> {
  const draft = new MappingDraft(resolve(options.mapping), options.viewport);
  const flowBrowser = flowBrowserFor(readInputs([], options), options);
  const contextOptions = { title: 'soundstage map', secrets: [], viewport: draft.viewport };
  let report: CrawlReport = { pages: [], skipped: [], blocked: [] };
  try {
    await withAppUnderTest(options, { needsUrl: true }, async (app) => {
      const { baseUrl } = app;
      if (!baseUrl) throw new Error('The config has no baseUrlService, so there is no page to start from.');
      report = await flowBrowser.withExecutor(app, contextOptions, ({ page, values: { redact } }) =>
        crawl(page, draft, {
          ...options,
          baseUrl,
          only: options.page,
          redact,
          onPage: (one) => say(describePage(one)),
        }),
      );
    });
  } finally {
    await flowBrowser.close();
  }
  if (report.pages.length === 0) throw new Error(`No page could be mapped.\n  ${report.skipped.join('\n  ')}`);
  saveFiles([draft.change]);

  if (options.json) return printJson({ mapping: options.mapping, ...report });
  list(
    'Not found, and kept. "flow verify" can repair one that a flow uses',
    report.pages.flatMap(({ notFound }) => notFound),
  );
  list('Not mapped', report.skipped);
  list('Requests that were held back. If the app reads that way, give --allow-post', report.blocked);
  print(`Mapped ${plural(report.pages.length, 'page')} in ${options.mapping}.`);
}

function describePage({ name, path, added, kept, nameless }: PageReport): string {
  const lack = nameless > 0 ? `, ${nameless} left out for want of a label or test id` : '';
  return `  ${name} (${path}): ${added.length} new, ${kept.length} kept${lack}`;
}

function list(title: string, lines: string[]): void {
  const more = lines.length > LISTED ? [`… and ${lines.length - LISTED} more`] : [];
  if (lines.length > 0) print([`${title}:`, ...lines.slice(0, LISTED), ...more].join('\n  '));
}
