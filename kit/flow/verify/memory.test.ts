import { expect, test } from 'vitest';
import { folder } from '../testing/site.ts';
import { FlowMemory } from './memory.ts';

test('a memory that a formatter has laid out is saved only when there is something new', () => {
  const text =
    'version: 1\nfingerprints:\n  a.flow.yml:\n    save:\n      {\n        tag: a,\n        box: [1, 2, 3, 4],\n      }\n';
  const memory = new FlowMemory(folder({ 'flow-memory.yml': text }).path('a.flow.yml'));
  expect(memory.changes).toEqual([]);

  memory.learn(new Map([['save', { tag: 'a', id: undefined, box: [1, 2, 3, 4] }]]));
  expect(memory.changes).toEqual([]);

  memory.learn(new Map([['save', { tag: 'button' }]]));
  expect(memory.changes).toHaveLength(1);
});
