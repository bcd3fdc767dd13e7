import type { Page } from '@playwright/test';
import { ignoreError, messageOf } from '../../common/index.ts';
import { settle } from '../elements/scan.ts';
import { suggest } from '../format/suggest.ts';
import type { MappingDraft, PageReport } from './mapping-draft.ts';
import { pageName } from './names.ts';
import { PageScan } from './page-scan.ts';
import { fits, isSafe, patternOf, patternsOf, routeOf } from './paths.ts';

const LOAD_MS = 15_000;
const IDLE_MS = 3000;

export interface CrawlOptions {
  baseUrl: string;
  /** The name or path of the one page to map. No link is followed then. */
  only?: string;
  maxPages: number;
  /** The paths to which a page may POST, for an app that reads its data that way. */
  allowPost?: string[];
  redact(text: string): string;
  onPage(report: PageReport): void;
}

export interface CrawlReport {
  pages: PageReport[];
  /** The pages that were not mapped, each with the reason. */
  skipped: string[];
  /** The requests that were blocked because they could change something. */
  blocked: string[];
}

/** Visits the pages of one origin by following links. It clicks nothing, and allows only GET and HEAD requests. */
export async function crawl(page: Page, draft: MappingDraft, options: CrawlOptions): Promise<CrawlReport> {
  const { baseUrl, only, redact } = options;
  const { origin, pathname: base } = new URL(baseUrl);
  const [pages, skipped] = [[] as PageReport[], new Set<string>()];
  const blocked = await submitNothing(page, options);
  const queue = startsOf(draft, options);
  const done = new Set<string>();

  for (const [wanted, address] of queue) {
    if (done.has(wanted)) continue;
    if (pages.length >= options.maxPages) {
      skipped.add(`${wanted}: past the limit of ${options.maxPages} pages`);
      continue;
    }
    const url = new URL(address, baseUrl).href;
    const problem = new URL(url).origin === origin ? await open(page, url).catch(firstLine) : 'it is on another origin';
    const route = problem ? '' : routeOf(page.url());
    const known = Object.values(draft.pages).map(({ path }) => path);
    const pattern = route === routeOf(url) ? wanted : known.includes(route) ? route : patternOf(route);
    if (problem || pattern !== wanted) skipped.add(redact(`${wanted}: ${problem ?? `it leads to ${route}`}`));
    if (problem || done.has(pattern) || (only && pattern !== wanted)) continue;
    done.add(pattern);

    const pageScan = await PageScan.of(page, redact);
    const links = pageScan.links.filter((link) => new URL(link.url).origin === origin);
    const patterns = patternsOf(links, { route, pattern }, known);
    const report = await draft.addPage({
      name: pageName(pattern, base.replace(/[^/]*$/, '')),
      path: pattern,
      example: pattern === route ? undefined : route,
      title: redact(await page.title()),
      pageScan,
      isData: (url) => patterns[links.findIndex((link) => link.url === url)]?.includes('/:') ?? false,
    });
    pages.push(report);
    options.onPage(report);

    for (const [index, link] of only ? [] : links.entries()) {
      const next = patterns[index] ?? '';
      if (queue.has(next)) continue;
      if (isSafe(link)) queue.set(next, routeOf(link.url));
      else skipped.add(`${next}: it may be a file, or change something`);
    }
  }
  return { pages, skipped: [...skipped].filter((line) => !done.has(line.split(': ')[0] ?? '')), blocked: [...blocked] };
}

/** Returns the pages to start from, as a map from the path in the mapping to the address to visit. */
function startsOf({ pages }: MappingDraft, { only, baseUrl }: CrawlOptions): Map<string, string> {
  const mapped = Object.values(pages).map(({ path, example }): [string, string] => [path, example ?? path]);
  const start = (url: string): [string, string] => {
    const route = routeOf(new URL(url, baseUrl).href);
    const known = mapped.find(([path]) => path === route) ?? mapped.find(([path]) => fits(path, route));
    return [known?.[0] ?? (url === baseUrl ? route : patternOf(route)), url];
  };
  if (!only) return new Map([start(baseUrl), ...mapped]);
  const names = Object.keys(pages);
  const named = mapped[names.indexOf(only)];
  if (!named && !/^[/#]/.test(only))
    throw new Error(`The mapping has no page "${only}".${suggest(only, names)} For a new page, give its path.`);
  return new Map([named ?? start(only)]);
}

async function submitNothing(page: Page, { allowPost = [], redact }: CrawlOptions): Promise<Set<string>> {
  const blocked = new Set<string>();
  await page.context().route('**', (route) => {
    const [method, { pathname }] = [route.request().method(), new URL(route.request().url())];
    if (method === 'GET' || method === 'HEAD' || (method === 'POST' && allowPost.includes(pathname)))
      return route.continue();
    blocked.add(redact(`${method} ${pathname}`));
    return route.abort('blockedbyclient');
  });
  return blocked;
}

/** Opens a URL. Returns why it is not a page of the app, or undefined if it is one. */
async function open(page: Page, url: string): Promise<string | undefined> {
  const response = await page.goto(url, { timeout: LOAD_MS });
  if (response && !response.ok()) return `it answered ${response.status()}`;
  if (response && !/html/.test(response.headers()['content-type'] ?? 'html')) return 'it is not HTML';
  // A page that polls is never idle, and a redirect interrupts a wait. Such a page is scanned as it is.
  await page
    .waitForLoadState('networkidle', { timeout: IDLE_MS })
    .catch(ignoreError('waiting for the network to be idle'));
  await settle(page.mainFrame()).catch(() => page.waitForLoadState());
  return new URL(page.url()).origin === new URL(url).origin ? undefined : `it leads to ${new URL(page.url()).origin}`;
}

const firstLine = (error: unknown): string => messageOf(error).replace(/^page\.\w+: |\n.*/gs, '');
