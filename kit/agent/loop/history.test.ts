import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from '../model/usage.ts';
import { History } from './history.ts';

function turn(number, calls, size) {
  const all = Array.from({ length: calls }, (_, index) => ({ id: `${number}-${index}`, tool: 'look', input: {} }));
  return {
    said: [
      { role: 'assistant', content: all.map(({ id }) => ({ type: 'tool-call', toolCallId: id, toolName: 'look' })) },
    ],
    results: all.map((call) => ({ call, result: { text: 'word '.repeat(size), page: `page ${call.id}.` } })),
  };
}

test('however long a run is, its history is bounded, in pairs, with all guidance and only the last page', () => {
  const entries = fc.array(fc.option(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.nat(800))), {
    maxLength: 80,
    size: 'max',
  });
  fc.assert(
    fc.property(entries, (sizes) => {
      const history = new History('The task.');
      for (const [number, size] of sizes.entries()) history.add(size ? turn(number, ...size) : `Guidance ${number}.`);
      history.add(turn('last', 1, 1));
      const messages = history.messages('The state.');
      const ids = (message) => message?.content.map(({ toolCallId }) => toolCallId);
      const of = (role) => messages.filter((message) => message.role === role);

      for (const said of of('assistant')) expect(ids(messages[messages.indexOf(said) + 1])).toEqual(ids(said));
      expect(of('tool')).toHaveLength(of('assistant').length);
      expect(of('user')).toHaveLength(1 + sizes.filter((size) => !size).length);
      expect(messages[0].content.includes('The state.')).toBe(of('tool').length <= sizes.filter(Boolean).length);
      expect(JSON.stringify(messages).match(/page [\w-]+\./g)).toEqual(['page last-0.']);
      expect(estimateTokens(JSON.stringify(messages))).toBeLessThan(25_000);
    }),
    { seed: 9, numRuns: 30 },
  );
});
