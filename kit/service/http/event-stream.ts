import { once } from 'node:events';
import type { FastifyReply } from 'fastify';
import type { ServiceEvent } from '../records.ts';

/** Proxies and clients drop a connection that stays silent. */
const HEARTBEAT_MS = 15_000;

/** Answers with server-sent events, no faster than the client reads. The signal aborts when it leaves. */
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
    // Without an "event:" line, so that `onmessage` gets all, and "error" is not taken for one of the connection.
    for await (const { id, type, data } of source(left.signal)) {
      const hasRoom = response.write(`${id ? `id: ${id}\n` : ''}data: ${JSON.stringify({ type, data })}\n\n`);
      if (!hasRoom) await once(response, 'drain', { signal: left.signal });
    }
    response.end();
  } catch {
    // A cut, and not an end, tells a client that is still there to resume.
    response.destroy();
  } finally {
    clearInterval(heartbeat);
  }
}
