/* What the providers' APIs refuse, from their SDKs' documentation and from public reports of their errors. */

import { createHash } from 'node:crypto';

const BINDING_BETA = 'thinking-binding-controls-2026-08-01';

export const bindsThinking = (model) => /^claude-\w+-(5-[1-9]\b|[6-9])/.test(model);

/** The signature of a thinking block that follows the first `count` messages. */
export const signatureOf = ({ system, tools, messages }, count = messages.length) =>
  createHash('sha256')
    .update(JSON.stringify([system, tools, messages.slice(0, count)]))
    .digest('base64');

function claude(request, headers) {
  const { model, messages, thinking, max_tokens } = request;
  const binding = thinking?.block_binding;
  if (!max_tokens) return 'max_tokens: Field required';
  if (binding && !(bindsThinking(model) && headers['anthropic-beta']?.includes(BINDING_BETA)))
    return 'thinking.block_binding: Extra inputs are not permitted';
  for (const [index, { content }] of messages.entries()) {
    const answered = messages[index + 1]?.content.map(({ tool_use_id }) => tool_use_id) ?? [];
    if (content.length === 0 || content.some(({ text }) => text === '')) return 'content must be non-empty';
    if (content.some(({ type, id }) => type === 'tool_use' && !answered.includes(id)))
      return 'tool_use ids were found without tool_result blocks immediately after';
    const isStale = content.some(({ signature }) => signature && signature !== signatureOf(request, index));
    if (isStale && binding?.prefix_mismatch_behavior !== 'drop_block')
      return 'The block is bound to a different conversation';
  }
}

function gemini({ contents }) {
  const firstCalls = contents.flatMap(({ parts }) => parts.find(({ functionCall }) => functionCall) ?? []);
  if (firstCalls.some(({ thoughtSignature }) => !thoughtSignature))
    return 'Function call is missing a thought_signature';
}

function openai(request) {
  if (/^(o\d|gpt-[5-9])|reasoning/.test(request.model) && 'max_tokens' in request)
    return "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  if (request.model.includes('mistral') && 'max_completion_tokens' in request)
    return 'max_completion_tokens: Extra inputs are not permitted';
}

/** Each returns the message of the 400 with which the API would answer a request, if it would. */
export const REFUSALS = { claude, gemini, openai };
