import type { AddressGuard } from './guard.ts';
import { guardBrowsers } from './guard-browsers.ts';
import { guardSockets } from './guard-sockets.ts';

/** Puts this process and the browsers that it starts under the guard. Returns the function that undoes it. */
export function guardProcess(guard: AddressGuard): () => void {
  const [releaseSockets, releaseBrowsers] = [guardSockets(guard), guardBrowsers(guard)];
  return () => {
    releaseBrowsers();
    releaseSockets();
  };
}
