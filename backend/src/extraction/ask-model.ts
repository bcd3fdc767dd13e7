import { setTimeout as wait } from 'node:timers/promises';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import type { ExtractedItem } from '@ainventory/contract';
import { APICallError, generateText, type LanguageModel, NoObjectGeneratedError, Output } from 'ai';
import type { Configured } from '../settings/settings-store.ts';
import type { Prompt } from './prompts.ts';
import { errorForAnswer, errorForReply, ProviderError, timeoutError } from './provider-errors.ts';

const RETRIES = 2;
/** A provider that asks for a longer pause is not waited for: a person is looking at the screen. */
const LONGEST_PAUSE_SECONDS = 30;

// The SDK would print them as plain text, between the JSON lines of the log.
globalThis.AI_SDK_LOG_WARNINGS = false;

export interface Question {
  jpeg: Buffer;
  prompt: Prompt;
}

/** Asks the configured model what a photo shows. This is the only layer that retries. */
export async function askModel(
  ai: Configured<'ai'>,
  question: Question,
  cancel: AbortSignal,
): Promise<ExtractedItem[]> {
  for (let retry = 0; ; retry++) {
    try {
      return await askOnce(ai, question, cancel);
    } catch (error) {
      const pause = error instanceof ProviderError ? error.retryAfterSeconds : undefined;
      if (pause === undefined || pause > LONGEST_PAUSE_SECONDS || retry === RETRIES) throw error;
      await wait(Math.max(pause, ai.values.retryWaitSeconds * 2 ** retry) * 1000, undefined, { signal: cancel });
    }
  }
}

async function askOnce(
  ai: Configured<'ai'>,
  { jpeg, prompt }: Question,
  cancel: AbortSignal,
): Promise<ExtractedItem[]> {
  const { provider, timeoutSeconds } = ai.values;
  const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const result = await generateText({
    model: modelOf(ai),
    output: Output.object({ schema: prompt.schema }),
    providerOptions: {
      // The SDK's other way is forced tool use, which newer Claude models refuse.
      anthropic: { structuredOutputMode: 'outputFormat' },
      google: { thinkingConfig: littleThinking(ai.values.geminiModel) },
    },
    // A model's thinking counts too.
    maxOutputTokens: 8192,
    maxRetries: 0,
    abortSignal: AbortSignal.any([cancel, timeout]),
    messages: [
      {
        role: 'user',
        content: [
          { type: 'image', image: jpeg, mediaType: 'image/jpeg' },
          { type: 'text', text: prompt.text },
        ],
      },
    ],
  }).catch((error) => {
    cancel.throwIfAborted();
    if (timeout.aborted) throw timeoutError(provider, timeoutSeconds);
    if (NoObjectGeneratedError.isInstance(error)) throw errorForAnswer(provider, error.finishReason);
    if (!APICallError.isInstance(error)) throw error;
    const { statusCode: status, responseBody: body, responseHeaders } = error;
    const named = errorForReply(provider, { status, body, retryAfter: responseHeaders?.['retry-after'] });
    throw Object.assign(named, { cause: body || error.message });
  });
  if (result.finishReason !== 'stop') throw errorForAnswer(provider, result.finishReason, result.response.body);

  const suggestions = prompt.suggestionsOf(result.output);
  if (suggestions.length === 0) throw new ProviderError(provider, prompt.nothingFound);
  return suggestions;
}

/** Gemini thinks at length unless it is asked not to. Each generation refuses the setting of the others. */
function littleThinking(model: string): { thinkingLevel: 'low' } | { thinkingBudget: number } | undefined {
  // Lite models think little or not at all, and those before 2.5 cannot think.
  if (!model.includes('gemini-') || /-lite|gemini-(1|2\.0)/.test(model)) return undefined;
  return model.includes('gemini-2.5') ? { thinkingBudget: 512 } : { thinkingLevel: 'low' };
}

function modelOf({ values, secrets }: Configured<'ai'>): LanguageModel {
  const { provider } = values;
  const apiKey = secrets[`${provider}Key`];
  if (!apiKey) throw new ProviderError(provider, 'has no API key yet. An admin can add one under Admin, AI.');
  const create = provider === 'gemini' ? createGoogleGenerativeAI : createAnthropic;
  return create({
    apiKey,
    baseURL: values[`${provider}BaseUrl`],
    // Following a redirect would hand the key to an address that nobody entered it for.
    fetch: (url, options) => fetch(url, { ...options, redirect: 'manual' }),
  })(values[`${provider}Model`]);
}
