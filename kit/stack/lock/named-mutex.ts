import { connect, createServer, type Socket } from 'node:net';
import { codeOf, debugLog, ignoreError } from '../../common/index.ts';

/*
 * A mutex is a listening socket in Linux's abstract namespace. The kernel frees it when its process
 * dies, it leaves no file, all users see it, and it reaches exactly as far as the network namespace.
 */

export type Release = () => void;

export const hasNamedMutexes: boolean = process.platform === 'linux';

/** Node 20 pads the name to the size of `sun_path` and later versions do not. With this padding, all versions use one name. */
function address(name: string): string {
  return `\0soundstage-${name}`.padEnd(108, '\0');
}

export function tryHold(name: string): Promise<Release | undefined> {
  return new Promise((resolve, reject) => {
    const waiters: Socket[] = [];
    const server = createServer((waiter) => waiters.push(waiter.on('error', ignoreError(`a waiter for ${name}`))));
    server.once('error', (error) => (codeOf(error) === 'EADDRINUSE' ? resolve(undefined) : reject(error)));
    server.listen(address(name), () =>
      resolve(() => {
        server.close();
        for (const waiter of waiters) waiter.destroy();
      }),
    );
  });
}

export function untilFree(name: string): Promise<void> {
  return new Promise((resolve) => {
    // The holder closes the connection when it releases the mutex. A refused connection means that it is free.
    const settle = (): void => resolve();
    connect(address(name)).on('error', settle).on('close', settle);
  });
}

export async function hold(name: string): Promise<Release> {
  for (;;) {
    const release = await tryHold(name);
    if (release) return release;
    debugLog('lock', `waiting for ${name}, which is held`);
    await untilFree(name);
  }
}
