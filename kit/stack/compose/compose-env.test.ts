// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Compose's own placeholders
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { tempFile } from '../../testing/helpers.ts';
import { readComposeEnv, readServiceEnv } from './compose-env.ts';

const read = (text) => readComposeEnv(tempFile('app.env', text), { SHELL_HAS: 'shell' });

test.each([
  ['A=pass#word # a comment', 'pass#word'],
  ['export A = "two\nlines" # a comment', 'two\nlines'],
  ['A="say \\"hi\\"\\n\\$5"', 'say "hi"\n$5'],
  ["A='$SHELL_HAS \\n it\\'s'", "$SHELL_HAS \\n it's"],
  ['B=1\r\nA=${B}-${SHELL_HAS}-${NONE:-default}\r\n', '1-shell-default'],
  ['A: as in YAML', 'as in YAML'],
  ['A=\nB=1', ''],
])('reads %j as Compose does', (text, value) => {
  expect(read(text).A).toBe(value);
});

test('takes a name alone from the shell', () => {
  expect(read('SHELL_HAS\nNONE\n')).toEqual({ SHELL_HAS: 'shell' });
});

test.each([
  ['A=1\n\nPORT 80', 'app.env:3: expected NAME=value'],
  ['A="open\nB=2', 'app.env:1: expected NAME=value with its quotes closed'],
  ['A=${B:?give it}', 'app.env:1: the variable B is not set: give it'],
])('names the line and the cause in %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('of several files the later wins, and only a required one must exist', () => {
  const [first, raw] = [tempFile('first.env', 'A=1\nB=1'), tempFile('raw.env', 'B="$A"')];
  const files = [{ path: 'first.env' }, { path: raw, format: 'raw' }, { path: 'missing.env', required: false }];

  expect(readServiceEnv({ env_file: files }, dirname(first), {})).toEqual({ A: '1', B: '"$A"' });
  expect(() => readServiceEnv({ env_file: [{ path: 'missing.env', required: true }] }, '.', {})).toThrow(
    'Cannot read the env file missing.env',
  );
});
