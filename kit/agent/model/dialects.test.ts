import { expect, test } from 'vitest';
import { History } from '../loop/history.ts';
import { call, scriptedModel } from '../testing/scripted-model.ts';
import { TOOLS } from '../tools.ts';
import { claudeOptions } from './dialects.ts';

/** Takes four turns, each with a new outline and so long a result that the history is cut. Returns the requests. */
async function requestsOf(provider, id) {
  const scripted = await scriptedModel(Array(4).fill(call('look')), { provider, id });
  const [model, history] = [await scripted.open(), new History('The task.')];
  for (let turn = 0; turn < 4; turn++) {
    const { messages, calls } = await model.ask({ system: 'Look.', messages: history.messages(''), tools: TOOLS });
    const result = { text: 'word '.repeat(4000), page: `Page ${turn}` };
    history.add({ said: messages, results: calls.map((one) => ({ call: one, result })) });
  }
  return scripted.asked.map((body) => JSON.parse(body));
}

test.for(['claude-sonnet-5-5', 'claude-opus-5-5', 'claude-fable-5-1'])('%s accepts a cut history', async (id) => {
  const last = (await requestsOf('claude', id)).at(-1);

  expect(last.messages[0].content[0].text).toContain('Earlier turns are left out');
  expect(last.messages[1].content[0].type).toBe('thinking');
});

test.for([
  ['claude-sonnet-4-6', false],
  ['claude-opus-5', false],
  ['claude-opus-5-20260901', false],
  ['anthropic/claude-opus-5-5-20261001', true],
  ['claude-haiku-6', true],
  ['our-alias', true],
])('for %s, it is %s that stale thinking is dropped', ([id, isDropped]) => {
  const thought = { role: 'assistant', content: [{ type: 'reasoning', text: '' }] };

  expect('thinking' in claudeOptions(id, [thought])).toBe(isDropped);
  expect(claudeOptions(id, [])).toEqual({});
});

const [OLD, NEW] = ['max_tokens', 'max_completion_tokens'];

test.for([
  ['gpt-5', [NEW, NEW, NEW, NEW]],
  ['o3', [NEW, NEW, NEW, NEW]],
  ['mistral-small', [OLD, OLD, OLD, OLD]],
  ['our-reasoning-deployment', [OLD, NEW, NEW, NEW, NEW]],
  ['gpt-4-alias-of-mistral', [NEW, OLD, OLD, OLD, OLD]],
])('%s gets its output limit under the name that it takes', async ([id, names]) => {
  const requests = await requestsOf('openai', id);

  expect(requests.flatMap((request) => [OLD, NEW].filter((name) => request[name] === 8192))).toEqual(names);
});
