import { expect, test } from 'vitest';
import { choose, mutate } from './mutant.ts';

test('the text is replaced as it is written, and only where it occurs once', () => {
  const bug = { file: 'backend/src/a.ts', find: 'a.b', replacement: '$&' };

  expect(mutate('axb a.b', bug)).toBe('axb $&');
  expect(() => mutate('axb', bug)).toThrow('backend/src/a.ts must have this text once, and has it 0 times');
  expect(() => mutate('a.b a.b', bug)).toThrow('has it 2 times');
});

test('mutants are chosen by name, by workflow or by its number, and an unknown word is refused', () => {
  const mutants = [
    { name: 'a', workflow: '1-login' },
    { name: 'b', workflow: '1-login' },
    { name: 'c', workflow: '2-scan' },
  ];
  const names = (...wishes) => choose(mutants, wishes).map(({ name }) => name);

  expect(names()).toEqual(['a', 'b', 'c']);
  expect(names('1-login', 'a')).toEqual(['a', 'b']);
  expect(names('2', 'b')).toEqual(['b', 'c']);
  expect(() => names('a', 'login')).toThrow('"login" is neither a workflow nor a mutant');
});
