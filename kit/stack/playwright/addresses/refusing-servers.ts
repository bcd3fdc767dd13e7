import { once } from 'node:events';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { packageFile } from '../../../common/index.ts';
import type { ConfigAddress } from './config-addresses.ts';
import type { RefusedRequest, RefusingThreadData } from './refusing-thread.ts';

export interface RefusingServers {
  /** The given addresses, each with its refusing server. */
  addresses: ConfigAddress[];
  /** Reports the requests that are still unreported, and ends the servers. */
  close(): Promise<void>;
}

/**
 * Starts a server on loopback for each address, which refuses every request. The run hands these out in place of
 * the config's base URLs, so that a program which the guard cannot see into, such as curl, is refused too. They
 * have a thread of their own, because a global set-up may wait for such a program with `execSync`.
 */
export async function startRefusingServers(
  addresses: ConfigAddress[],
  answerOf: (address: ConfigAddress) => string,
  onRequest: (address: ConfigAddress, request: string) => void,
): Promise<RefusingServers> {
  if (addresses.length === 0) return { addresses, close: async () => {} };
  const { port1: inbox, port2: reports } = new MessageChannel();
  const workerData: RefusingThreadData = { answers: addresses.map(answerOf), reports };
  const thread = new Worker(packageFile('dist/stack/playwright/addresses/refusing-thread.js'), {
    workerData,
    transferList: [reports],
  });
  const [origins] = await once(thread, 'message');
  const report = ({ index, request }: RefusedRequest): void => onRequest(addresses[index] as ConfigAddress, request);
  inbox.on('message', report);
  return {
    addresses: addresses.map((address, index) => ({ ...address, refusingOrigin: origins[index] })),
    async close() {
      for (let next = receiveMessageOnPort(inbox); next; next = receiveMessageOnPort(inbox)) report(next.message);
      await thread.terminate();
    },
  };
}
