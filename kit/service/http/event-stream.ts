import { once } from 'node:events';
import type { FastifyReply } from 'fastify';
import { ignoreError } from '../../common/index.ts';
import type { ServiceEvent } from '../records.ts';

/** Proxies and clients drop a connection that stays silent. */
const HEARTBEAT_MS = 15_000;

/** Sends server-sent events, no faster than the client reads. The signal aborts when the client leaves. */
export async function sendEvents(
  reply: FastifyReply,
  source: (signal: AbortSignal) => AsyncIterable<ServiceEvent>,
): Promise<void> {
  const response = reply.hijack().raw;
  if (reply.request.raw.socket.destroyed) return;
  const left = new AbortController();
  response.once('close', () => left.abort());
  response.writeHead(200, {
    'content-type': 'text/event-stream; charset=utf-8',
    'cache-control': 'no-store',
    'x-accel-buffering': 'no',
    connection: 'close',
  });
  if (reply.request.method === 'HEAD') return void response.end();
  response.flushHeaders();
  const heartbeat = setInterval(() => response.write(':\n\n'), HEARTBEAT_MS);
  try {
    // There is no "event:" line, so that `onmessage` gets every event and "error" is not taken for a network error.
    for await (const { id, type, data } of source(left.signal)) {
      const hasRoom = response.write(`${id ? `id: ${id}\n` : ''}data: ${JSON.stringify({ type, data })}\n\n`);
      if (!hasRoom) await once(response, 'drain', { signal: left.signal });
    }
    response.end();
  } catch (error) {
    // The connection is cut and not ended, which tells a client that is still there to resume.
    ignoreError('sending events')(error);
    response.destroy();
  } finally {
    clearInterval(heartbeat);
  }
}
