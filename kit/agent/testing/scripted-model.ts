import { site } from '../../flow/testing/site.ts';
import { openModel } from '../model/model.ts';
import { modelSettings } from '../model/settings.ts';
import { bindsThinking, REFUSALS, signatureOf } from './api-rules.ts';

/** Tokens in and out, for each answer. */
export const USAGE = [1000, 100];

/** A call of a tool, as a part of a turn. */
export const call = (tool, input = {}) => ({ tool, input });
export const browser = (...steps) => call('browser', { steps: steps.map((step) => `- ${step}`).join('\n') });
export const saveAndFinish = (name) => [
  call('save', { name }),
  call('finish', { outcome: 'done', summary: 'It works.' }),
];

const WIRES = {
  claude: {
    path: '/v1/messages',
    reply: (text, calls, request) => ({
      type: 'message',
      id: 'msg_1',
      role: 'assistant',
      model: 'scripted',
      content: [
        ...(bindsThinking(request.model) ? [{ type: 'thinking', thinking: '', signature: signatureOf(request) }] : []),
        ...(text ? [{ type: 'text', text }] : []),
        ...calls.map(({ id, tool, input }) => ({ type: 'tool_use', id, name: tool, input })),
      ],
      stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn',
      usage: { input_tokens: USAGE[0], output_tokens: USAGE[1] },
    }),
  },
  gemini: {
    path: '/v1/models/scripted:generateContent',
    reply: (text, calls) => ({
      candidates: [
        {
          content: {
            role: 'model',
            parts: [
              ...(text ? [{ text }] : []),
              ...calls.map(({ id, tool, input }) => ({
                functionCall: { name: tool, args: input },
                thoughtSignature: id,
              })),
            ],
          },
          finishReason: 'STOP',
        },
      ],
      usageMetadata: { promptTokenCount: USAGE[0], candidatesTokenCount: USAGE[1] },
    }),
  },
  openai: {
    path: '/v1/chat/completions',
    reply: (text, calls) => ({
      choices: [
        {
          message: {
            role: 'assistant',
            content: text,
            tool_calls: calls.map(({ id, tool, input }) => ({
              id,
              type: 'function',
              function: { name: tool, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
            })),
          },
          finish_reason: calls.length > 0 ? 'tool_calls' : 'stop',
        },
      ],
      usage: { prompt_tokens: USAGE[0], completion_tokens: USAGE[1] },
    }),
  },
};

const badRequest = (message) => ({
  status: 400,
  body: { type: 'error', error: { type: 'invalid_request_error', message } },
});

/**
 * A provider on loopback that answers with the next of `turns`. A turn is a call, a text or a list of them; or
 * `{ status, body }` for an error; or a function of the request's body that gives one of those, sooner or later.
 * It refuses what the real API refuses.
 */
export async function scriptedModel(turns, { provider = 'claude', id = 'scripted', ...options } = {}) {
  const { path, reply } = WIRES[provider];
  const asked = [];
  const { baseUrl } = await site({
    async [path]({ headers }, response, body) {
      const number = asked.push(body);
      const request = JSON.parse(body);
      const refusal = REFUSALS[provider](request, headers);
      const next = refusal ? badRequest(refusal) : (turns.shift() ?? badRequest('The script has ended.'));
      const turn = typeof next === 'function' ? await next(body) : next;
      const parts = [turn].flat();
      const text = parts.filter((part) => typeof part === 'string').join();
      const calls = parts
        .filter((part) => part.tool)
        .map((part, index) => ({ ...part, id: `call_${number}_${index}` }));
      response.writeHead(turn.status ?? 200, { 'content-type': 'application/json', 'retry-after-ms': '1' });
      response.end(JSON.stringify(turn.status ? turn.body : reply(text, calls, request)));
    },
  });
  const flags = { model: `${provider}:${id}`, modelUrl: `${baseUrl}/v1`, ...options };
  const env = { ANTHROPIC_API_KEY: 'test-key', GEMINI_API_KEY: 'test-key', OPENAI_API_KEY: 'test-key' };
  return {
    turns,
    /** The body of each request. */
    asked,
    /** For the command line. */
    env: { ...env, SOUNDSTAGE_MODEL: flags.model, SOUNDSTAGE_MODEL_URL: flags.modelUrl },
    open: () => openModel(modelSettings(flags, env)),
  };
}
