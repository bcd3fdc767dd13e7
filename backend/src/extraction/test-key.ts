import { PROVIDER_NAMES, type Provider } from '@ainventory/contract';
import type { Configured } from '../settings/settings-store.ts';
import { ADMIN_CAN, errorForReply, ProviderError, timeoutError } from './provider-errors.ts';

/** Below the browser's 10 s. */
const LONGEST_TEST_SECONDS = 8;

/** Tries a key by listing the provider's models, which costs nothing. */
export async function testKey({ values, secrets }: Configured<'ai'>, provider: Provider): Promise<string> {
  const key = secrets[`${provider}Key`];
  if (!key) throw new ProviderError(provider, 'has no API key yet. Enter one.');
  const seconds = Math.min(values.timeoutSeconds, LONGEST_TEST_SECONDS);
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const headers: Record<string, string> =
    provider === 'gemini' ? { 'x-goog-api-key': key } : { 'x-api-key': key, 'anthropic-version': '2023-06-01' };

  const url = `${values[`${provider}BaseUrl`].replace(/\/$/, '')}/models?${provider === 'gemini' ? 'pageSize' : 'limit'}=1000`;
  const { ok, status, body } = await fetch(url, { headers, signal, redirect: 'manual' })
    .then(async (response) => ({ ok: response.ok, status: response.status, body: await response.text() }))
    .catch(() => {
      throw signal.aborted ? timeoutError(provider, seconds) : errorForReply(provider, {});
    });
  if (!ok || !/"(models|data)"\s*:/.test(body)) {
    const error = errorForReply(provider, { status, body });
    // The reader is that admin, on that page.
    error.message = error.message.replace(` ${ADMIN_CAN}`, '');
    throw Object.assign(error, { cause: body });
  }
  // Only a warning: a gateway may serve models that it does not list.
  const model = values[`${provider}Model`];
  const warning = body.includes(model) ? '' : `, but does not list the model ${model}. Check its name`;
  return `${PROVIDER_NAMES[provider]} accepts the key${warning}.`;
}
