/* These functions decide which URLs are the same page. */

import { DESTRUCTIVE } from '../elements/words.ts';

/** If this many links differ only in their last segment, that segment is a parameter. */
const MANY_SIBLINGS = 8;
const FILE = /\.(?!(html?|php|aspx?|jsp)$)[a-z][a-z\d]{1,4}$/i;
const ID = /^\d+$|(\d.*){3}|^[\w-]{24,}$/;

export interface Link {
  url: string;
  name: string;
  isInRow: boolean;
}

/** Returns a URL's path, with its fragment if that is a route such as `#/active`. */
export function routeOf(url: string): string {
  const { pathname, hash } = new URL(url);
  return pathname + (/^#!?\/./.test(hash) ? hash.split('?')[0] : '');
}

/** Whether a link may be followed. One like "Sign out" or "Delete" could take effect on a GET. */
export function isSafe({ url, name }: Link): boolean {
  const { pathname, search, hash } = new URL(url);
  return !FILE.test(pathname) && !DESTRUCTIVE.test(`${name} ${pathname}${search}${hash}`.replaceAll('_', ' '));
}

export function fits(pattern: string, route: string): boolean {
  const [wanted, given] = [pattern.split('/'), route.split('/')];
  return (
    wanted.length === given.length &&
    wanted.every((part, index) => (part.startsWith(':') ? given[index] : part === given[index]))
  );
}

/** Replaces each segment that looks like an id by `:id`. */
export function patternOf(route: string): string {
  return route.replace(/[^/#]+/g, (part) => (ID.test(part) ? ':id' : part));
}

/** Returns the path pattern of each link. `from` is the page that they are on, and `known` are the mapping's paths. */
export function patternsOf(links: Link[], from: { route: string; pattern: string }, known: string[]): string[] {
  const routes = links.map(({ url }) => routeOf(url));
  const asChild = (route: string): string => patternOf(route).replace(/[^/#]+(\/?)$/, ':id$1');
  const inRows = [...new Set(routes.filter((_, index) => links[index]?.isInRow))];
  const lists = [...new Set(inRows.map(asChild))].filter((pattern) => {
    const members = inRows.filter((route) => asChild(route) === pattern);
    return (
      !/^\/:id\/?$/.test(pattern) &&
      (members.length >= MANY_SIBLINGS || members.some((route) => patternOf(route) === pattern))
    );
  });
  return routes.map((route, index) => {
    if (known.includes(route)) return route;
    const listed = links[index]?.isInRow && [...known, ...lists].find((pattern) => fits(pattern, route));
    const isBelow = `${route}/`.startsWith(`${from.route}/`);
    return listed || patternOf(isBelow ? from.pattern + route.slice(from.route.length) : route);
  });
}
