import { expect, test } from 'vitest';
import { isAlive } from '../testing/helpers.ts';
import { runHook } from './core.ts';
import { timeout } from './testing/helpers.ts';

test('gives a hook its input as JSON, and returns its output and exit code', async () => {
  const input = { command: '$(touch x); "é"\n' };

  expect(await runHook('cat; echo denied >&2; exit 2', input, { timeout })).toMatchObject({
    code: 2,
    json: input,
    stderr: 'denied\n',
  });
  expect(await runHook(['echo', '$HOME'], 'x'.repeat(1e6), { timeout })).toMatchObject({
    code: 0,
    stdout: '$HOME\n',
    json: undefined,
  });
});

test('ends what a hook leaves running', async () => {
  const { json: pid } = await runHook('sleep 600 & echo $!', {}, { timeout });

  expect(pid).toBeGreaterThan(0);
  expect(isAlive(pid)).toBe(false);
});

test('a hook that hangs or floods is stopped', async () => {
  await expect(runHook('sleep 600', {}, { timeout: 20 })).rejects.toThrow(
    'The hook sleep 600 did not end within 20 ms',
  );
  await expect(runHook(['yes'], {}, { timeout })).rejects.toThrow('printed more than 10000000 characters');
});

test.each([[undefined], [''], [[]]])('refuses the command %j', async (command) => {
  await expect(runHook(command, {})).rejects.toThrow('A hook is a line for the shell, or a list');
});
