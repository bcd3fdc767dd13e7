import type { AddressGuard } from './guard.ts';
import { guardBrowsers } from './guard-browsers.ts';
import { guardChildren } from './guard-children.ts';
import { guardSockets } from './guard-sockets.ts';
import { trackOwnServers } from './own-servers.ts';

/** Puts this process, and the browsers and programs that it starts, under the guard. Returns the function that undoes it. */
export function guardProcess(guard: AddressGuard): () => void {
  trackOwnServers();
  const releases = [guardSockets(guard), guardBrowsers(guard), guardChildren(guard)];
  return () => {
    for (const release of releases) release();
  };
}
