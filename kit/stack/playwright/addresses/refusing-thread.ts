import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { HOST } from '../../probes.ts';

/* The thread of the refusing servers. Its first message lists their origins. */

export interface RefusingThreadData {
  /** The text with which each server answers every request. */
  answers: string[];
  reports: MessagePort;
}

export interface RefusedRequest {
  /** The server's place in `answers`. */
  index: number;
  /** The request's method and path. The query is left out, since it may hold a secret. */
  request: string;
}

const { answers, reports }: RefusingThreadData = workerData;

const origins = answers.map(async (answer, index) => {
  const server = createServer(({ method, url = '' }, response) => {
    reports.postMessage({ index, request: `${method} ${url.split('?')[0]}` } satisfies RefusedRequest);
    response.writeHead(502, { 'content-type': 'text/plain', connection: 'close' }).end(`${answer}\n`);
  });
  server.on('clientError', (_, socket) => {
    // A database client, or a browser that speaks TLS, sends no HTTP. One that sends nothing has made no request.
    if ((socket as Socket).bytesRead > 0)
      reports.postMessage({ index, request: 'A connection' } satisfies RefusedRequest);
    socket.destroy();
  });
  await once(server.listen(0, HOST), 'listening');
  return `http://${HOST}:${(server.address() as AddressInfo).port}`;
});
parentPort?.postMessage(await Promise.all(origins));
