// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Compose's own placeholders
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { tempFile } from '../../testing/helpers.ts';
import { readDotEnv, readServiceEnv } from './compose-env.ts';

const read = (text) => readDotEnv(dirname(tempFile('.env', text)), { SHELL_HAS: 'shell' });

test.each([
  ['A=pass#word # a comment', 'pass#word'],
  ['export A = "two\nlines" # a comment', 'two\nlines'],
  ['A="say \\"hi\\"\\n\\$5"', 'say "hi"\n$5'],
  ["A='$SHELL_HAS \\n it\\'s'", "$SHELL_HAS \\n it's"],
  ['B=1\r\nA=${B}-${SHELL_HAS}-${NONE:-default}\r\n', '1-shell-default'],
  ['A: as in YAML', 'as in YAML'],
  ['A=\nB=1', ''],
  ['A= # no comment\t#either', '# no comment\t#either'],
  ['A=`date` $(date)', '`date` $(date)'],
  ['Ä=1\n__proto__=2\nA=$__proto__$constructor', '2'],
])('reads %j as Compose does', (text, value) => {
  expect(read(text).A).toBe(value);
});

test('takes a name alone from the shell', () => {
  expect(read('SHELL_HAS\nNONE\n')).toEqual({ SHELL_HAS: 'shell' });
});

test.each([
  ['A=1\n\nPORT 80', '.env:3: expected NAME=value'],
  ['A="open\nB=2', '.env:1: the value of A opens a quote'],
  ['A="plum"42', '.env:1: the value of A goes on after its closing quote'],
  ['A=${B:?give it}', '.env:1: the variable B is not set: give it'],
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

test("a variable comes from the shell, else the service's environment, else the latest line that sets it", () => {
  const first = tempFile('first.env', 'A=first\nB=first\nC=first\nD=first');
  const second = tempFile('second.env', 'A=second\nB=second\nC=second\nALL=$A $B $C $D');
  const service = { env_file: [{ path: first }, { path: second }], environment: { A: 'own', B: 'own', C: null } };

  expect(readServiceEnv(service, '.', { A: 'shell' }).ALL).toBe('shell own second first');
});

test('a raw file takes a name alone from the shell, and names a line that it cannot read', () => {
  const readRaw = (text) =>
    readServiceEnv({ env_file: [{ path: tempFile('raw.env', text), format: 'raw' }] }, '.', { B: 'shell' });

  expect(readRaw('# a comment\nA= "1" #2\nB\nC')).toEqual({ A: ' "1" #2', B: 'shell' });
  expect(() => readRaw('A=1\nexport B=2')).toThrow('raw.env:2: expected NAME=value');
});
