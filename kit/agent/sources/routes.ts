/* This finds an app's routes in its source, without running it. */

import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ignoreError } from '../../common/index.ts';

const MOST_ENTRIES = 20_000;
const MOST_BYTES = 300_000;
const MOST_ROUTES = 100;
const NOT_SOURCE = /^(\..*|node_modules|dist|build|out|coverage|vendor|test-results|playwright-report)$/;
const SOURCE = /(?<!\.(test|spec|d))\.([jt]sx?|vue|svelte|astro)$/;
/** These match the page files of Next.js (both routers), Nuxt, Astro and SvelteKit. */
const BY_FILE = [
  /(?:^|\/)app((?:\/[^/]+)*)\/page\.[jt]sx?$/,
  /(?:^|\/)routes((?:\/[^/]+)*)\/\+page\.svelte$/,
  /(?:^|\/)pages((?!\/api\/|.*\/_)(?:\/[^/A-Z]+)+)\.(?:[jt]sx|vue|astro)$/,
];
const ROUTER = /from ['"](react-router|vue-router|wouter|@angular\/router|@tanstack\/\w+-router|@solidjs\/router)/;
const BY_KEY = /\bpath\s*[:=]\s*\{?['"`]([\w/:.-]*\w[\w/:.?-]*|\/)['"`]/g;

/** Returns the routes under `root`. A route that is relative to its parent has no leading slash. */
export function routesIn(root: string): string[] {
  const routes = sourcesIn(root).flatMap((file) => {
    const path = relative(root, file).replaceAll('\\', '/');
    const named = BY_FILE.map((pattern) => pattern.exec(path)?.[1]).find((found) => found !== undefined);
    if (named !== undefined) return named.replace(/\/\([^/]*\)|\/index$/g, '').replace(/\[+\.*(\w+)\]+/g, ':$1') || '/';
    const text = statSync(file).size > MOST_BYTES ? '' : readFileSync(file, 'utf8');
    return ROUTER.test(text) ? [...text.matchAll(BY_KEY)].map(([, route = '']) => route) : [];
  });
  return [...new Set(routes)].slice(0, MOST_ROUTES);
}

/** Lists source files breadth first, so that the limit cuts off only the deepest ones. */
function sourcesIn(root: string): string[] {
  const [folders, files] = [[root], [] as string[]];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (++seen > MOST_ENTRIES) return files;
      if (entry.isDirectory() && !NOT_SOURCE.test(entry.name)) folders.push(join(folder, entry.name));
      else if (entry.isFile() && SOURCE.test(entry.name)) files.push(join(folder, entry.name));
    }
  }
  return files;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    // A folder may be unreadable, such as a database's volume that belongs to another user.
    ignoreError('reading a source folder')(error);
    return [];
  }
}
