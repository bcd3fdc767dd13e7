/* The providers' own SDKs, which the app does not use, must read what the mock says. */

import Anthropic from '@anthropic-ai/sdk';
import { ApiError, GoogleGenAI } from '@google/genai';
import { setupServer } from 'msw/node';
import sharp from 'sharp';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { providerHandlers } from './handlers.ts';
import { Script } from './script.ts';

const script = new Script();
const mock = setupServer(...providerHandlers(script));
beforeAll(() => mock.listen({ onUnhandledRequest: 'error' }));
beforeEach(() => script.reset());
afterAll(() => mock.close());

async function jpeg(width) {
  const image = sharp({ create: { width, height: 8, channels: 3, background: 'grey' } });
  return (await image.jpeg().toBuffer()).toString('base64');
}
const photo = await jpeg(8);
const failureOf = (call) => call.then(() => expect.fail('The request was accepted.'), Object);

describe("Anthropic's SDK", () => {
  const client = (key = { apiKey: 'test-key' }) =>
    new Anthropic({ apiKey: null, authToken: null, ...key, baseURL: 'http://mock.test/claude', maxRetries: 0 });
  const showing = (data, media_type = 'image/jpeg') => ({
    messages: [{ role: 'user', content: [{ type: 'image', source: { type: 'base64', media_type, data } }] }],
  });
  const ask = (changes = {}, key?) =>
    client(key).messages.create({ model: 'claude-haiku-5-5', max_tokens: 100, ...showing(photo), ...changes });
  const shaped = (schema) => ({ output_config: { format: { type: 'json_schema', schema } } });

  test.each([
    [{ kind: 'answer', text: 'A relay' }, 'end_turn', ['A relay']],
    [{ kind: 'cut-off', text: 'A re' }, 'max_tokens', ['A re']],
    [{ kind: 'refusal' }, 'refusal', []],
  ])('reads %o', async (reply, stopReason, texts) => {
    script.replies = [reply];
    const message = await ask();

    expect([message.stop_reason, message.content.map(({ text }) => text)]).toEqual([stopReason, texts]);
    expect(script.requests).toMatchObject([{ images: [{ mediaType: 'image/jpeg', base64: photo }] }]);
  });

  test.each([{ apiKey: 'test-key' }, { authToken: 'test-key' }])('lists the models with %o', async (key) => {
    const ids = [];
    for await (const { id } of client(key).models.list()) ids.push(id);
    expect(ids).toEqual(['claude-haiku-4-5']);
  });

  test('tells its errors apart', async () => {
    script.replies = [{ kind: 'rate-limit', retryAfterSeconds: 7 }, { kind: 'overloaded' }];
    const errors = [];
    for (const request of [[], [], [{}, { apiKey: 'wrong' }], [{ model: 'claude' }]])
      errors.push(await failureOf(ask(...request)));

    expect(errors.map((error) => [error.constructor, error.status, error.type])).toEqual([
      [Anthropic.RateLimitError, 429, 'rate_limit_error'],
      [Anthropic.OverloadedError, 529, 'overloaded_error'],
      [Anthropic.AuthenticationError, 401, 'authentication_error'],
      [Anthropic.NotFoundError, 404, 'not_found_error'],
    ]);
    expect(errors[0].headers.get('retry-after')).toBe('7');
  });

  test.each([
    ['max_tokens', () => ({ max_tokens: undefined })],
    ['Unrecognized key', () => ({ response_format: {} })],
    ['temperature is not supported', () => ({ temperature: 0 })],
    ['forced tool use', () => ({ model: 'claude-sonnet-5-6', tool_choice: { type: 'any' } })],
    ['media_type', () => showing(photo, 'image/heic')],
    ['does not match the media type', () => showing(photo, 'image/png')],
    ['Could not process image', () => showing(btoa('no image'))],
    ['exceeds 5 MB', () => showing(photo.padEnd(6 * 1024 ** 2, 'A'))],
    ['exceed 8000 pixels', async () => showing(await jpeg(8001))],
    ['additionalProperties must be false', () => shaped({ type: 'array', items: { type: 'object' } })],
    ['maxLength is not supported', () => shaped({ type: 'string', maxLength: 5 })],
  ])('is refused with "%s"', async (message, changes) => {
    script.replies = [{ kind: 'answer', text: 'A relay' }];
    const error = await failureOf(ask(await changes()));

    expect(error).toBeInstanceOf(Anthropic.BadRequestError);
    expect(error.message).toContain(message);
  });
});

describe("Google's SDK", () => {
  const client = (apiKey = 'test-key') =>
    new GoogleGenAI({
      apiKey,
      vertexai: false,
      httpOptions: { baseUrl: 'http://mock.test/gemini', retryOptions: { attempts: 1 } },
    });
  const showing = (data, mimeType = 'image/jpeg') => ({ contents: [{ inlineData: { mimeType, data } }] });
  const ask = (changes = {}, key?) =>
    client(key).models.generateContent({ model: 'gemini-flash-latest', ...showing(photo), ...changes });
  const adding = (extraBody) => ({ config: { httpOptions: { extraBody } } });

  test.each([
    [{ kind: 'answer', text: 'A relay' }, ['A relay', 'STOP', undefined]],
    [{ kind: 'cut-off', text: 'A re' }, ['A re', 'MAX_TOKENS', undefined]],
    [{ kind: 'refusal' }, [undefined, 'SAFETY', undefined]],
    [{ kind: 'blocked' }, [undefined, undefined, 'SAFETY']],
  ])('reads %o', async (reply, expected) => {
    script.replies = [reply];
    const { text, candidates, promptFeedback } = await ask();

    expect([text, candidates?.[0].finishReason, promptFeedback?.blockReason]).toEqual(expected);
    expect(script.requests).toMatchObject([{ images: [{ mediaType: 'image/jpeg', base64: photo }] }]);
  });

  test('lists the models', async () => {
    expect((await client().models.list()).page).toMatchObject([
      { name: 'models/gemini-flash-latest', supportedActions: ['generateContent'] },
      { name: 'models/gemini-pro-latest' },
    ]);
  });

  test('tells its errors apart', async () => {
    script.replies = [{ kind: 'rate-limit', retryAfterSeconds: 7 }, { kind: 'overloaded' }];
    const errors = [];
    for (const request of [[], [], [{}, 'wrong'], [{ model: 'flash' }]]) errors.push(await failureOf(ask(...request)));

    expect(errors.map((error) => [error.constructor, error.status, JSON.parse(error.message).error])).toMatchObject([
      [ApiError, 429, { status: 'RESOURCE_EXHAUSTED', details: [{ retryDelay: '7s' }] }],
      [ApiError, 503, { status: 'UNAVAILABLE' }],
      [ApiError, 400, { details: [{ reason: 'API_KEY_INVALID' }] }],
      [ApiError, 404, { status: 'NOT_FOUND' }],
    ]);
  });

  test.each([
    ['Unrecognized key', adding({ max_tokens: 5 })],
    ['mimeType', showing(photo, 'image/tiff')],
    ['Unable to process input image', showing(btoa('no image'))],
    ['other than text/plain', { config: { responseJsonSchema: { type: 'string' } } }],
    [
      'Unknown name in the response schema',
      adding({ generationConfig: { responseMimeType: 'application/json', responseSchema: { const: 1 } } }),
    ],
    [
      'Thinking level is not supported',
      { model: 'gemini-2.5-flash', config: { thinkingConfig: { thinkingLevel: 'LOW' } } },
    ],
    ['Thinking is not supported', { model: 'gemini-2.0-flash', config: { thinkingConfig: { thinkingBudget: 512 } } }],
    ['only one of', { config: { thinkingConfig: { thinkingLevel: 'LOW', thinkingBudget: 512 } } }],
  ])('is refused with "%s"', async (message, changes) => {
    script.replies = [{ kind: 'answer', text: 'A relay' }];

    expect(await failureOf(ask(changes))).toMatchObject({ status: 400, message: expect.stringContaining(message) });
  });
});
