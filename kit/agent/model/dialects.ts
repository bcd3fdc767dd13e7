/* These functions fit a request to what only some of a provider's models accept. */

import type { JSONValue, ModelMessage } from 'ai';

/** Claude models before 5.1 do not bind their thinking to the conversation, and have no setting for that. */
const UNBOUND_CLAUDE = /claude-(3|[a-z]+-(4|5(?!-[1-9]\b)))/;
const OPENAI_MODEL = /^(o\d|gpt-\d)/;
const REFUSED = [400, 422];

/**
 * Claude signs each thinking block together with all that came before it, and answers 400 if that has changed. The
 * history does change, since old outlines and turns are cut. This option has Claude drop such blocks instead.
 */
export function claudeOptions(id: string, messages: ModelMessage[]): Record<string, JSONValue> {
  const hasThought = messages.some(
    ({ content }) => typeof content !== 'string' && content.some(({ type }) => type === 'reasoning'),
  );
  return hasThought && !UNBOUND_CLAUDE.test(id)
    ? { thinking: { blockBinding: { prefixMismatchBehavior: 'drop_block' } } }
    : {};
}

/**
 * OpenAI's reasoning models refuse `max_tokens`, and some compatible servers refuse `max_completion_tokens`. A gateway
 * can give a model any name, so a refusal that mentions the limit switches to the other one for the rest of the run.
 */
export function withOutputLimit(send: typeof fetch, id: string): typeof fetch {
  let isNewName = OPENAI_MODEL.test(id);
  return async (address, init) => {
    const { max_tokens: limit, ...rest } = JSON.parse(String(init?.body));
    const sendAs = (isNew: boolean): Promise<Response> =>
      send(address, {
        ...init,
        body: JSON.stringify({ ...rest, [isNew ? 'max_completion_tokens' : 'max_tokens']: limit }),
      });
    const tried = isNewName;
    const first = await sendAs(tried);
    if (!REFUSED.includes(first.status) || !(await first.clone().text()).includes('max_completion_tokens'))
      return first;
    const second = await sendAs(!tried);
    if (second.ok) isNewName = !tried;
    return second;
  };
}
