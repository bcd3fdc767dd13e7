import { PROVIDER_NAMES, type Provider } from '@ainventory/contract';
import type { Configured } from '../settings/settings-store.ts';

export const ADMIN_CAN = 'An admin can change it under Admin, AI.';

const LONGEST_LOGGED = 2000;
const SHORTEST_MASKED = 8;

/**
 * The provider gave no usable answer. The message is ours. Theirs is the `cause`, which can echo the request and with
 * it the key, so it is only logged, through `forLog`.
 */
export class ProviderError extends Error {
  /** Set when asking again may help: the least pause that the provider wants. */
  readonly retryAfterSeconds: number | undefined;

  constructor(provider: Provider, what: string, retryAfterSeconds?: number) {
    super(`${PROVIDER_NAMES[provider]} ${what}`);
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** An HTTP reply that is no answer. Without a status, none came. */
interface Reply {
  status?: number;
  body?: string;
  retryAfter?: string | null;
}

export function errorForReply(provider: Provider, { status, body = '', retryAfter }: Reply): ProviderError {
  const error = (what: string, retryAfterSeconds?: number): ProviderError =>
    new ProviderError(provider, what, retryAfterSeconds);

  if (status === undefined) return error('cannot be reached. Check its address, or try again.', 0);
  // Gemini answers a bad key with 400.
  if (status === 401 || body.includes('API_KEY_INVALID')) return error(`refused the API key. ${ADMIN_CAN}`);
  if (status === 402 || body.includes('credit balance is too low'))
    return error('has no credit left for this key. Tell an admin.');
  if (status === 403) return error(`does not allow this with the API key. ${ADMIN_CAN}`);
  if (status === 404) return error(`does not know the model, or the address is wrong. ${ADMIN_CAN}`);
  if (status === 429) {
    // Claude names the pause in a header, and Gemini in the body.
    const seconds = Math.ceil(Number(retryAfter ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) || 0);
    return error(`is limiting requests. Try again in ${seconds > 1 ? `${seconds} s` : 'a minute'}.`, seconds);
  }
  if (status === 503 || status === 529) return error('is overloaded. Try again later.', 0);
  if (status >= 500) return error(`has a fault of its own (HTTP ${status}). Try again later.`, 0);
  if (status >= 400) return error(`refused the request (HTTP ${status}). The model may not read photos. ${ADMIN_CAN}`);
  if (isBlocked(body)) return errorForAnswer(provider, undefined, body);
  return error(`does not seem to be at this address (HTTP ${status}). ${ADMIN_CAN}`);
}

/** The model ran, and what it gave cannot be used. `finishReason` is the SDK's. */
export function errorForAnswer(provider: Provider, finishReason: string | undefined, body?: unknown): ProviderError {
  const error = (what: string): ProviderError => new ProviderError(provider, `${what} Type the details in.`);
  if (isBlocked(JSON.stringify(body ?? ''))) return error('blocked this photo before the model saw it.');
  if (finishReason === 'content-filter') return error('declined to describe this photo.');
  if (finishReason === 'length') return error('was cut off before the end of its answer.');
  return error('gave an answer that cannot be read.');
}

export function timeoutError(provider: Provider, seconds: number): ProviderError {
  return new ProviderError(provider, `did not answer within ${seconds} s. Try again, or type the details in.`, 0);
}

/** Describes an error for the log. Each word that holds a key, or eight characters of one, is masked. */
export function forLog(error: unknown, secrets: Configured<'ai'>['secrets']): string {
  const text =
    error instanceof ProviderError
      ? [error.message, error.cause].filter(Boolean).join(' It said: ')
      : String((error as Error).stack ?? error);
  const pieces = Object.values(secrets)
    .flatMap((key) => (key ? [key, encodeURIComponent(key)] : []))
    .flatMap((key) =>
      Array.from({ length: Math.max(1, key.length - SHORTEST_MASKED + 1) }, (_, start) =>
        key.slice(start, start + SHORTEST_MASKED),
      ),
    );
  return text
    .replace(/[^\s"]+/g, (word) => (pieces.some((piece) => word.includes(piece)) ? '***' : word))
    .slice(0, LONGEST_LOGGED);
}

function isBlocked(body: string): boolean {
  return body.includes('blockReason');
}
