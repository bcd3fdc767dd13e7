import type { FastifyError, FastifyReply } from 'fastify';
import { LIMITS } from '../limits.ts';
import { Refusal } from '../refusal.ts';

/** Answers any error as `{error: {code, message}}`. */
export function sendError(reply: FastifyReply, error: FastifyError | Refusal, onFault: (error: unknown) => void): void {
  const { statusCode, code, message } = asRefusal(error);
  if (statusCode === 500) onFault(error);
  reply.code(statusCode).send({ error: { code, message } });
}

function asRefusal(error: FastifyError | Refusal): Refusal {
  if (error instanceof Refusal) return error;
  const { statusCode = 500, message } = error;
  if (statusCode === 413)
    return new Refusal(413, 'too_large', `A body has at most ${LIMITS.bodyBytes / 1024} KiB. Send less.`);
  if (statusCode < 500) return new Refusal(statusCode, 'invalid_request', `${message}. See /docs.`);
  return new Refusal(500, 'internal', "The server failed. The cause is in the server's output.");
}
