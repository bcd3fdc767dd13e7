import { expect, test } from 'vitest';
import { modelSettings } from './settings.ts';

test('takes the provider whose key is set, and a name with a colon in it', () => {
  expect(modelSettings({}, { GEMINI_API_KEY: 'k' })).toMatchObject({ provider: 'gemini', key: 'k' });
  expect(
    modelSettings({ model: 'openai:qwen3:8b', modelUrl: 'http://localhost:1/v1', price: '.5/2' }, {}),
  ).toMatchObject({
    id: 'qwen3:8b',
    price: { input: 0.5, output: 2 },
  });
});

test.each([
  [{}, 'There is no model'],
  [{ model: 'gpt-5' }, 'Write claude, gemini or openai'],
  [{ model: 'claude' }, 'needs a key in ANTHROPIC_API_KEY'],
  [{ model: 'openai:x' }, '--model-url URL'],
  [{ model: 'openai:x', modelUrl: 'localhost:11434' }, 'is no URL'],
  [{ model: 'openai:x', modelUrl: 'http://localhost', price: '3' }, 'like 3/15'],
  [{ model: 'openai:x', modelUrl: 'http://localhost', budget: '1' }, 'needs --price'],
  [{ model: 'openai:x', modelUrl: 'http://localhost', price: '3/15', budget: '0,5' }, 'like 0.50'],
])('refuses %j', (options, message) => {
  expect(() => modelSettings(options, {})).toThrow(message);
});
